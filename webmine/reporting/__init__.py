"""What webmine tells its user about a crawl."""

"""The workbench: a local web app over the same functions as the commands. docs/workbench.md is its manual."""

"""The addresses of the workbench, one module for each screen."""

"""Campaign pages. Each finds the visitor through `roles`, and leaves its writes to the modules beside it."""

"""Play around one device, with or without a network. The rules run in the browser."""

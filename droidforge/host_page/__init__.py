"""The page that `serve --open` leads to, for whoever started the site."""

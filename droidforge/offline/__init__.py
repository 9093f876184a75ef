"""The site with no signal: the manifest, the service worker, and whose pages a browser may keep."""

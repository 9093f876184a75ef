"""A campaign's shop: GMs put droids on sale, and players buy them."""

"""Who a visitor is: a guest known by a cookie, or a signed-in user."""

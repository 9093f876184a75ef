"""What a user does to a design while crafting it: rolling, buying options, the GM's spends and the next build."""

"""What the games say: tables, Documents and the pure engines. No users, no HTTP."""

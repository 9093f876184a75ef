"""Reads FFG stat blocks and Star Wars Adversaries files into ready-made droids."""

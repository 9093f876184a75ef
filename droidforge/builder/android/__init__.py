"""The android's builder."""

from droidforge.builder.android.form import context, follows
from droidforge.builder.games import Builder

BUILDER = Builder(context, follows=follows)

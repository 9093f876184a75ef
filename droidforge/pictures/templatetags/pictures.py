from django import template

from droidforge.pictures.schematic import portrait, schematic

register = template.Library()
register.inclusion_tag("pictures/schematic.html", name="schematic")(schematic)
register.inclusion_tag("pictures/portrait.html", name="portrait")(portrait)

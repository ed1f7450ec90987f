from django import template

from accounts.sanctions import standing_sanctions

register = template.Library()
register.filter(standing_sanctions)

"""Every page of the admin console."""

from hub.web.admin import (
    brands,
    deliveries,
    destinations,
    directory,
    keys,
    overview,
    previews,
    search,
    sources,
    templates,
    webhooks,
    websub,
)

_PARTS = (
    *(overview, search, directory, destinations, deliveries),
    *(websub, webhooks, sources, templates, brands, previews, keys),
)
routes = [route for part in _PARTS for route in part.routes]

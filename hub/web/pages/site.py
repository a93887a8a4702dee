"""The pages that readers use."""

from hub.web.pages import downloads, entity, follows, inbox, profile

routes = [*entity.routes, *inbox.routes, *profile.routes, *follows.routes, *downloads.routes]

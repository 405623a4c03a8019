from webmine.web.picking.cache import SiteCache as Shelf

__all__ = ["Shelf"]

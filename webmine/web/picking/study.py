from webmine.web.picking.process import LearnerProcess as Study

__all__ = ["Study"]

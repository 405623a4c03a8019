"""JSON and attachments as the same tree that HTML gives, so that one traversal, learner and rule format serve all."""

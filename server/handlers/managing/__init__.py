"""Managers' requests. Each change is audited."""

"""The History page: logged parts, alarms, checks and the audit trail."""

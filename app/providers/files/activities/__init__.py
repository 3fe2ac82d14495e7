"""A watch's FIT, TCX and GPX files, alone or in archives, and the account exports of Garmin and Strava.

Only chosen figures leave this package: no position, serial number or file name.
"""

from app.providers.files.activities.archives import MAX_UPLOAD_BYTES
from app.providers.files.activities.upload import check_upload, is_activity_upload, read_upload

__all__ = ["MAX_UPLOAD_BYTES", "check_upload", "is_activity_upload", "read_upload"]

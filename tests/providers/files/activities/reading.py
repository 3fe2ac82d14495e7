from io import BytesIO

from app.providers.files.activities import read_upload


def read(data):
    return list(read_upload(BytesIO(data)))


def outcomes(data):
    return [each.outcome for each in read(data)]


def recordings(data):
    return [activity.recording for each in read(data) for activity in each.activities]


def recording(data):
    [only] = recordings(data)
    return only

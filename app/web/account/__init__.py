"""The account page. Each section has a template of its own name in templates/account/."""

from app.web.account import changes, credentials, data, sources, today
from app.web.account.page import AccountPage, Section

PAGES = [
    *AccountPage(
        [
            today.TODAY,
            Section("charts", "Charts"),
            changes.APPROVALS,
            sources.APPS,
            sources.FILES,
            credentials.LINKS,
            credentials.GRANTS,
            changes.CHANGES,
            data.SETTINGS,
            credentials.KEYS,
            data.DATA,
        ]
    ).pages,
    *changes.PAGES,
    *data.PAGES,
]

"""The account page. Each section is a module here and a template of the same name in templates/account/."""

from app.web.account import approvals, apps, changes, data, files, keys, links, settings
from app.web.account.page import AccountPage, Section

PAGES = [
    *AccountPage(
        [
            Section("charts", "Charts"),
            approvals.SECTION,
            apps.SECTION,
            files.SECTION,
            links.SECTION,
            changes.SECTION,
            settings.SECTION,
            keys.SECTION,
            data.SECTION,
        ]
    ).pages,
    *changes.PAGES,
    *data.PAGES,
]

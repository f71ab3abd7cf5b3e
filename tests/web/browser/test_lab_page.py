"""The lab's report, opened from disk as a designer would."""

from tests.lab import cases
from tinkertable.lab.html.pages import report_page


def test_report_stands_alone_fits_a_phone_and_sorts(browser, tmp_path):
    report = cases.report(300, cards=cases.standard_with(ladle=cases.UNBUILDABLE))
    path = tmp_path / "report.html"
    path.write_text(report_page(report, ["cards=mine.csv"]), encoding="utf-8")
    page, fetched, errors = browser.new_page(viewport={"width": 360, "height": 700}), [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(path.as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for _ in range(2):
        page.get_by_role("button", name="Paid for").click()
    assert page.locator("table.sortable tbody bdi").first.inner_text() == "Long Ladle"
    assert (fetched, errors) == ([path.as_uri()], [])
    page.close()

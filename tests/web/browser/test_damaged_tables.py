"""A damaged table in the list of my games."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect


@pytest.mark.full
def test_a_damaged_table_is_marked_and_can_be_deleted(visit, server):
    visitor, tables = visit(phone=True), []
    for _ in range(3):
        visitor.start("gizmos", ("person", "person"))
        tables.append(visitor.table)
    with closing(sqlite3.connect(server.folder / "tables.sqlite")) as database, database:
        database.execute("UPDATE tables SET game = 'chess' WHERE id = ?", tables[:1])
        database.execute("DELETE FROM events WHERE table_id = ?", tables[1:2])

    rows = visitor.open().page.locator(".table-list li")
    damaged = rows.filter(has_text="Damaged")
    expect(rows).to_have_count(3)
    expect(damaged).to_have_count(2)
    damaged.last.scroll_into_view_if_needed()
    visitor.inspect("damaged-tables")
    for left in (1, 0):
        damaged.first.get_by_role("button").click()
        visitor.dialog.get_by_role("button", name="Delete", exact=True).click()
        expect(damaged).to_have_count(left)
    expect(rows).to_have_count(1)

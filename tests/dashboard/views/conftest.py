import pytest

from tests.driving import Tab, serving


@pytest.fixture(scope="session")
def address(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("elsewhere")) as (url, _):
        yield url


@pytest.fixture(scope="session")
def context(browser, address):
    """One for most tests, since a new one loads and compiles Streamlit's scripts all over again."""
    shared = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    shared.new_page().goto(f"{address}/_stcore/health")  # which keeps the site's process alive between tests
    return shared


@pytest.fixture
def visit(context, address):
    """Opens a page. Afterwards, no tab may have shown an exception or asked anything of another host."""
    tabs = []

    def open_tab(path="/", width=390, height=760):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        tabs.append(Tab(page, address + path))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        assert not tab.page.get_by_test_id("stException").count()
        assert not [url for url in tab.requests if not url.startswith((address, "data:", "blob:"))]
        tab.page.close()
    context.clear_cookies()

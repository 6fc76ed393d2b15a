import pytest

from server.files.web_pages import page_text


@pytest.mark.parametrize(
    "page",
    [
        "<html><head><title>Gone</title><body><p>The otter swims.",
        '<body><p class="caption">Gone<p>The otter swims.',
        '<body><ul><li class="toc">Gone</ul>The otter swims.',
    ],
)
def test_what_is_left_out_ends_where_html_ends_it(page):
    assert page_text(page).strip() == "The otter swims."

"""Comparisons, lectures and sites."""

from selenium.webdriver.common.keys import Keys

from browser import FOLDER, PageTest, lanescope, page_of, recording_of

LECTURE = """format = 1
title = "Sums"

[[stop]]
title = "Why a tree"
note = "It takes $\\\\log_2 n$ steps."

[[stop]]
title = "The tree"
note = "Watch the *stride*."
run = "{recording}"
listing = true
to = 3
predict = 2
"""


class Teaching(PageTest):
    def test_a_comparison_steps_both_sides(self) -> None:
        self.open(page_of(recording_of("reduce/sequential"), "--compare", recording_of("pitfall/missing-barrier")))
        self.assertIn("barrier(", self.text("#board .differs"))
        self.press(Keys.PAGE_DOWN, Keys.PAGE_DOWN)
        self.assertEqual([" step 1 of " in detail.text for detail in self.all(".detail")], [True, True])
        self.assertEqual([verdict.text[0] for verdict in self.all(".owner .verdict")], ["✓", "✗"])
        self.press(Keys.END)
        self.assertIn("barriers", self.text("#board .counts"))

    def test_a_lecture_takes_only_a_clicker(self) -> None:
        (FOLDER / "sums.toml").write_text(LECTURE.format(recording=recording_of("reduce/sequential")))
        self.open(page_of("sums.toml"))
        self.assertEqual((self.text("#board .caption"), self.text("#board sub")), ("Why a tree", "2"))
        self.press(*[Keys.PAGE_DOWN] * 4)
        self.wait_for(lambda: self.text(".figure .caption") == "What will the marked line put in scratch?")
        self.assertEqual(self.text("#note i"), "stride")
        self.press(*[Keys.PAGE_DOWN] * 5)
        self.wait_for(lambda: self.browser.current_url.endswith("#stop=2&step=3"))
        self.open(page_of("sums.toml"), "#stop=2&step=0")
        self.press(Keys.PAGE_UP, Keys.PAGE_UP)
        self.wait_for(lambda: self.text("#board .caption") == "Why a tree")

    def test_a_chart_stays_legible_on_a_phone(self) -> None:
        self.set_screen(390, 700, phone=True)
        (FOLDER / "chart.toml").write_text("format = 1\n[[stop]]\nrun = 'reduce/sequential'\nchart = 'passes'\n")
        self.open(page_of("chart.toml"))
        self.assertGreater(self.one("#board .in-light").size["width"], 600)
        self.assertEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 390)

    def test_the_pages_of_a_site_link_to_each_other(self) -> None:
        lanescope("site", "pitfall/missing-barrier", "pitfall/missing-barrier-fixed", "--title", "A & B", "-o", "site")
        self.browser.get((FOLDER / "site/index.html").as_uri())
        self.assertEqual((self.text("h1"), len(self.all("a.card"))), ("A & B", 2))
        self.wait_for(lambda: self.one(".card img").get_property("naturalWidth"))
        self.one("a.card").click()
        self.wait_until_ready()
        self.assertIn("✗", self.text("#verdict"))
        self.one("[role=tab]").click()
        self.all("[role=tabpanel] a")[-1].click()
        self.wait_for(lambda: self.browser.current_url.endswith("pitfall-missing-barrier-fixed.html#step=0"))
        self.assertIn("✓", self.text("#verdict"))
        self.one(".home").click()
        self.wait_for(lambda: self.browser.title == "A & B")

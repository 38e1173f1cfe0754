"""The page of one run, under a reader's hands."""

from PIL import ImageStat
from selenium.webdriver.common.keys import Keys

from browser import FOLDER, PageTest, lanescope, page_of, recording_of

STRIDE_2 = "Stride 2: work-items 0–1 each add the value 2 places to their right"
MARKUP = "</script><img src=x onerror=\"document.title='run'\"><!-- @script@ %1"


class Stepping(PageTest):
    def setUp(self) -> None:
        super().setUp()
        self.page = page_of(recording_of("reduce/sequential"))

    def test_a_lesson_is_small(self) -> None:
        for lesson in ("reduce/sequential", "matrix/tiled", "image/blur"):
            self.assertLess(page_of(recording_of(lesson)).stat().st_size, 1_000_000)

    def test_caption_source_address_and_screen_reader_follow_the_step(self) -> None:
        self.open(self.page)
        self.assertEqual(self.text("#verdict"), "✓ Sum 80 verified")
        for _ in range(3):
            self.one("#forward").click()
        self.assertEqual(self.text(".figure .caption"), STRIDE_2)
        self.assertIn("combine(scratch[lid],", self.text(".listing .current"))
        self.assertIn(STRIDE_2, self.one("[role=status]").get_attribute("textContent"))
        self.wait_for(lambda: self.browser.current_url.endswith("#step=3"))
        self.press(Keys.LEFT)
        self.assertIn("Stride 4", self.text(".figure .caption"))

    def test_an_address_names_a_step(self) -> None:
        for fragment, detail in (("#step=3", "Pass 1 of 2 · step 3 "), ("#step=6", "Pass 2 of 2 · step 1 "),
                                 ("#step=999", "Pass 2 of 2 · step 5 "), ("#step=x%", "Pass 1 of 2 · 5 steps")):
            self.open(self.page, fragment)
            self.assertIn(detail, self.text(".detail"))

    def test_scrubber_lines_and_panels(self) -> None:
        self.open(self.page)
        self.assertIn("folds the upper half", self.text("[role=tabpanel]"))
        self.all("[role=tab]")[1].click()
        self.assertRegex(self.text(".buffers"), r"partial after pass 1 .*\n31\n49")
        self.click_at(self.one("#scrubber"), across=0.99)
        self.assertRegex(self.text(".buffers"), r"after pass 2 .*\n80")
        self.press(Keys.HOME)
        next(line for line in self.all(".listing div") if "get_group_id" in line.text).click()
        self.assertIn("Pass 1 of 2 · step 5 ", self.text(".detail"))
        self.all("[role=tab]")[3].click()
        self.assertIn("pass 2, ", self.one(".chart .in-light").get_attribute("alt"))
        self.assertTrue(self.one(".chart .in-light").get_property("naturalWidth"))

    def test_playing_ends_at_the_last_step(self) -> None:
        self.open(self.page, "#step=8")
        self.one("#speed").click()
        self.press(Keys.SPACE)
        self.wait_for(lambda: "step 5 of 5" in self.text(".detail"))
        self.assertEqual(self.one("#play").accessible_name, "Play")

    def test_predicting_withholds_the_step(self) -> None:
        self.open(self.page, "#step=3")
        answer = self.picture()
        self.press(Keys.LEFT, "p", Keys.PAGE_DOWN)
        self.assertEqual(self.text(".figure .caption"), "What will the marked line put in scratch?")
        self.assertEqual(self.text("#verdict"), "")
        self.assertNotEqual(self.picture(), answer)
        self.press(Keys.PAGE_DOWN)
        self.assertEqual((self.text(".figure .caption"), self.picture()), (STRIDE_2, answer))

    def test_a_click_on_a_cell_shows_its_lineage(self) -> None:
        self.open(self.page, "#step=3")
        plain = self.picture()
        self.one(".viewport").send_keys(Keys.ENTER, Keys.DOWN, Keys.DOWN, Keys.DOWN)
        self.click_at(self.one(".mark"))
        self.assertEqual(self.text(".inquiry h3"), "scratch[0] = 14")
        self.assertEqual(self.text(".inquiry .behind"), "Fed by 4 input values: input[0, 2, 4 and 6].")
        self.assertNotEqual(self.picture(), plain)
        self.all("[role=tab]")[1].click()
        self.assertEqual(self.text("[data-lit=behind]").split(), ["3", "4", "5", "2"])
        self.all(".inquiry .link")[1].click()
        self.assertEqual(self.text(".inquiry h3"), "scratch[2] = 6")
        self.press(Keys.ESCAPE)
        self.assertEqual((self.text(".inquiry"), self.picture()), ("", plain))

    def test_a_finger_on_a_phone(self) -> None:
        self.set_screen(390, 700, phone=True)
        self.open(self.page, "#step=2")
        self.click_at(self.one("#forward"), touch=True)
        self.wait_for(lambda: self.text(".figure .caption") == STRIDE_2)
        self.assertEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 390)
        self.assertLess(self.picture().width, 600)

    def test_the_theme_follows_the_system_and_the_button(self) -> None:
        self.open(self.page)
        self.set_media(dark=True, reduced_motion=True)
        self.wait_for(lambda: ImageStat.Stat(self.picture()).mean[0] < 45)
        self.one("#theme").click()
        self.assertGreater(ImageStat.Stat(self.picture()).mean[0], 230)

    def test_it_plays_in_a_sandboxed_frame(self) -> None:
        course = self.page.with_name("course.html")
        course.write_text('<iframe src="page.html#step=2" sandbox="allow-scripts" width=900 height=560></iframe>')
        self.browser.get(course.as_uri())
        self.browser.switch_to.frame(self.one("iframe"))
        self.wait_until_ready()
        self.one("#forward").click()
        self.wait_for(lambda: self.browser.execute_script("return location.hash") == "#step=3")
        self.assertEqual(self.text(".figure .caption"), STRIDE_2)


class OwnKernels(PageTest):
    def test_a_finding_is_shown_where_it_happens(self) -> None:
        self.open(page_of(recording_of("pitfall/missing-barrier")))
        self.one("button.finding").click()
        self.assertEqual(self.one(".figure .caption").get_attribute("data-tone"), "bad")
        self.assertIn("barrier", self.text(".detail"))
        self.assertIn("scratch[", self.text(".listing .faulty"))

    def test_folds_open_and_close(self) -> None:
        self.open(page_of(recording_of("image/blur")), "#step=2")
        whole = self.text(".detail")
        self.assertIn("taken whole", whole)
        self.one("#unfold").click()
        self.wait_for(lambda: "#unfold&step=5" in self.browser.current_url)
        self.assertIn("work-items active", self.text(".detail"))
        self.press(Keys.RIGHT, "u")
        self.wait_for(lambda: self.text(".detail") == whole)

    def test_users_text_stays_text(self) -> None:
        (FOLDER / "odd.cl").write_bytes(
            f"// {MARKUP}\r\nkernel void twice(global int* input) {{\r\n\tinput[get_global_id(0)] *= 2;\r\n}}".encode())
        (FOLDER / "odd.toml").write_text(
            f"format = 1\ntitle = '''{MARKUP}'''\nexplanation = '''{MARKUP} [a](javascript:alert(1))'''\n"
            "source = 'odd.cl'\ninput = [1, 2]\n[[pass]]\nkernel = 'twice'\ngroup_size = 2\n")
        self.open(page_of("odd.toml"))
        self.assertEqual(self.browser.title, MARKUP)
        self.assertEqual(self.text(".listing div").splitlines()[::3], [f"// {MARKUP}", "}"])
        self.assertIn(MARKUP, self.text("[role=tabpanel]"))
        self.assertEqual(self.all("main a, img[src=x]"), [])

    def test_a_long_run_says_what_was_left_out(self) -> None:
        (FOLDER / "long.cl").write_text(
            "kernel void count(global int* a) { for (int i = 0; i < 1200; i++) a[0] = 1; }")
        warning = lanescope("export", "long.cl", "--size", "1", "--unfold", "--picture", "grid", "-o", "long.html")
        self.open(FOLDER / "long.html")
        self.assertRegex(self.text("#note"), r"of its 1,200 steps, those from [\d,]+ to 1,199 are left out")
        self.assertIn(self.text("#note"), " ".join(warning.split()))
        self.press(Keys.END)
        self.assertIn("step 1200 of 1200", self.text(".detail"))

"""usage: play_page.py PAGE FOLDER CHROMIUM CHROMEDRIVER

Plays a web page to its end with clicks and keys, at the widths of a phone and a laptop. Hand-ins
go into FOLDER. With TEMPERA_PICTURES set, a picture of each step goes into the folder it names.
"""

import json
import os
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

PAGE, FOLDER = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
ANSWER = '=1+1, "quoted" </script><b>é\\'


def start():
    options = webdriver.ChromeOptions()
    options.binary_location = sys.argv[3]
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update",
                 "disable-dev-shm-usage", "disable-smooth-scrolling"):
        options.add_argument("--" + flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    chromium = webdriver.Chrome(service=Service(sys.argv[4]), options=options)
    chromium.execute_cdp_cmd("Browser.setDownloadBehavior",
                             {"behavior": "allow", "downloadPath": str(FOLDER)})
    return chromium


def every(selector):
    return browser.find_elements(By.CSS_SELECTOR, selector)


def one(selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def click(element):
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    element.click()


def until(condition):
    WebDriverWait(browser, 60, 0.02).until(lambda _: condition())


def answer_in(section):
    """Takes the first choice of each question, and writes in each box."""
    firsts = f"{section} div + .choice:enabled"
    for index in range(len(every(firsts))):
        click(every(firsts)[index])
    for box in every(f"{section} textarea:not([readonly])"):
        box.send_keys(ANSWER)


def check_looks(width, name):
    until(lambda: browser.execute_script(
        "return [...document.images].every((image) => image.complete && image.naturalWidth > 0)"))
    assert every("#panels img"), name
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width, name
    if "TEMPERA_PICTURES" in os.environ:
        browser.execute_script("scrollTo(0, 0)")
        browser.save_screenshot(f"{os.environ['TEMPERA_PICTURES']}/{PAGE.stem}-{width}-{name}.png")


def arrive():
    while one("#forward").text in ("Run", "Skip ahead"):
        one("#scrub").send_keys(Keys.END)
        if one("#forward").text == "Run":
            one("#forward").click()


def play_step():
    answer_in("#before")
    if one("#forward").text == "Run":
        one("#forward").click()
    arrive()
    assert not every("#after p.right"), "the task is done though nothing was changed"
    has_task = bool(every("#after p.wrong"))
    for take in range(1, len(every(".take")) if has_task else min(2, len(every(".take")))):
        click(every(".take")[take])
        arrive()
        if every("#after p.right"):
            break
    assert not every("#after p.wrong"), "no choice does the task"
    answer_in("#after")


def play_lesson(width):
    marks = every("#marks button")
    click(marks[-1])
    arrive()
    one("#forward").click()
    assert "is blank" in one("#gaps").text
    one("#save").click()
    assert "needs your name" in one("#saved").text
    browser.execute_script("localStorage.clear()")
    browser.refresh()

    for step in range(len(marks)):
        play_step()
        check_looks(width, step + 1)
        if step == 0 and every(".term"):
            click(every(".term")[0])
            assert len(one("#meanings").text) > 30
            one("dialog form button").click()
        one("#forward").click()
    assert one("#gaps").text == "Everything is answered.", one("#gaps").text
    one("#student").send_keys(f"Zoë {width}")
    one("#save").click()
    until(lambda: list(FOLDER.glob(f"*{width}*.handin")))
    browser.execute_script("localStorage.clear()")


def pictures():
    return [image.get_attribute("src") for image in every("#panels img")]


def play_run(width):
    first = pictures()
    one("#play").click()
    until(lambda: one("#scrub").get_attribute("value") != "0")
    one("#scrub").send_keys(Keys.END)
    assert pictures() != first
    check_looks(width, "run")


with start() as browser:
    for width in (390, 1280):
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 844, "deviceScaleFactor": 1, "mobile": False})
        browser.get(PAGE.as_uri())
        (play_lesson if every("#marks button") else play_run)(width)
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    asked = {event["params"]["request"]["url"] for event in events
             if event["method"] == "Network.requestWillBeSent"
             and event["params"]["documentURL"] == PAGE.as_uri()}
    assert {url for url in asked if not url.startswith(("data:", "blob:"))} == {PAGE.as_uri()}

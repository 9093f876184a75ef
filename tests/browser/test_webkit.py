"""The main journey in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

DRIVER, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


@pytest.fixture
def display():
    if not (DRIVER and XVFB and BROWSER):
        pytest.skip("No WebKit. On Debian: apt-get install webkit2gtk-driver xvfb")
    with subprocess.Popen([XVFB, "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(BROWSER)
    options.add_argument("--automation")
    driver = webdriver.WebKitGTK(options, webdriver.WebKitGTKService(DRIVER, env=os.environ | {"DISPLAY": display}))
    driver.implicitly_wait(30)
    driver.set_window_size(420, 800)
    yield driver
    driver.quit()


def test_a_player_builds_undoes_reloads_and_saves(webkit, server):
    def find(selector):
        element = webkit.find_element(By.CSS_SELECTOR, selector)
        webkit.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def until(check):
        WebDriverWait(webkit, 60, 0.1, [StaleElementReferenceException]).until(lambda _: check())

    def expect_total(total):
        script = "return !document.querySelector('[aria-busy]') && document.getElementById('total-cost').textContent"
        until(lambda: webkit.execute_script(script) == total)

    webkit.get(f"{server.url}/build/d20/")
    find("[name=name]").send_keys("Mule")
    find("label:has([name='design.size'][value=large])").click()
    expect_total("1,000")
    find("#region-catalogue summary").click()
    find("#region-catalogue button[value*=Unnamed]").click()
    find("[name^='design.custom_items.'][name$='.name']").send_keys("Winch")
    find("[name^='design.custom_items.'][name$='.cost']").send_keys("\ue003" + "250")
    expect_total("1,250")
    find("[aria-label='Remove Winch']").click()
    expect_total("1,000")
    find("[data-history=undo]").click()
    expect_total("1,250")
    webkit.refresh()
    expect_total("1,250")
    find("#save").click()
    until(lambda: "/d/" in webkit.current_url and find("h1").text == "Mule")
    expect_total("1,250")

"""The applications' settings: no first-run dialogs, and nothing that alters what is typed."""

from pathlib import Path

_OFFICE = {
    "Office.Common/Misc": {
        "FirstRun": "false",
        "ShowTipOfTheDay": "false",
        "UseLocking": "false",
        "UseOpenCL": "false",
    },
    "Office.Common/Save/Document": {"WarnAlienFormat": "false"},
    "Office.Common/AutoCorrect": dict.fromkeys(
        (
            *("UseReplacementTable", "TwoCapitalsAtStart", "CapitalAtStartSentence", "ChangeDash"),
            *("ReplaceDoubleQuote", "ReplaceSingleQuote", "SetInetAttribute"),
            "CorrectAccidentalCapsLock",
        ),
        "false",
    ),
    "Office.Calc/Input": {"AutoInput": "false"},
    "Office.Writer/AutoFunction/Completion": {"Enable": "false"},
    "Office.Writer/AutoFunction/Format/ByInput": {"Enable": "false"},
    "Office.Linguistic/SpellChecking": {"IsSpellAuto": "false"},
    "Office.Recovery/RecoveryInfo": {"Enabled": "false"},
    "Setup/Office": {"ooSetupInstCompleted": "true"},
    # A later version than any, or it shows what is new.
    "Setup/Product": {"ooSetupLastVersion": "999.0"},
}
_WINDOW_MANAGER = """<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><animateIconify>no</animateIconify></theme>
  <desktops><number>1</number></desktops>
  <keyboard>
    <keybind key="A-Tab"><action name="NextWindow"/></keybind>
    <keybind key="A-F4"><action name="Close"/></keybind>
  </keyboard>
  <mouse>
    <context name="Client">
      <mousebind button="Left" action="Press">
        <action name="Focus"/><action name="Raise"/>
      </mousebind>
    </context>
    <context name="Close">
      <mousebind button="Left" action="Click"><action name="Close"/></mousebind>
    </context>
  </mouse>
  <applications><application type="normal"><maximized>yes</maximized></application></applications>
</openbox_config>"""

OFFICE = ("soffice", "--nologo", "--norestore")
# The sandbox around it allows none of its own.
BROWSER = (
    *("chromium", "--no-sandbox", "--test-type", "--no-first-run", "--no-default-browser-check"),
    *("--disable-gpu", "--disable-background-networking", "--disable-component-update"),
    *("--disable-features=Translate", "--disable-smooth-scrolling", "--password-store=basic"),
)


def install(home: Path) -> None:
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse">'
        f"<value>{value}</value></prop></item>"
        for path, settings in _OFFICE.items()
        for name, value in settings.items()
    )
    office = f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    for name, text in {
        "libreoffice/4/user/registrymodifications.xcu": office,
        "openbox/rc.xml": _WINDOW_MANAGER,
    }.items():
        (path := home / ".config" / name).parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")

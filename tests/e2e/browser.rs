//! Drives a real Chromium over its debugging pipe, on local files and loopback.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    --remote-debugging-pipe";

pub struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Option<String>,
    calls: u64,
    events: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    /// `None`, with a message, if Chromium is not on `PATH`. In CI that is a failure.
    pub fn start() -> Option<Self> {
        let program =
            crate::support::optional_tool(&["chromium", "chromium-browser", "google-chrome"])?;
        let profile = tempfile::tempdir().unwrap();
        // Chromium reads its commands from descriptor 3, and replies on 4.
        let mut child = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "sh"])
            .arg(program)
            .args(FLAGS.split(' '))
            .args(
                rustix::process::geteuid()
                    .is_root()
                    .then_some("--no-sandbox"),
            )
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg("about:blank")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut browser = Self {
            replies: BufReader::new(child.stdout.take().unwrap()),
            child,
            session: None,
            calls: 0,
            events: Vec::new(),
            _profile: profile,
        };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let target = json!({ "targetId": tab["targetId"], "flatten": true });
        let attached = browser.call("Target.attachToTarget", target);
        browser.session = attached["sessionId"].as_str().map(str::to_owned);
        browser.call("Page.enable", json!({}));
        Some(browser)
    }

    /// Loads a file, given by its absolute path.
    pub fn open(&mut self, page: &Path) {
        assert!(page.is_file(), "{} is missing", page.display());
        let path = page.to_str().unwrap().replace('%', "%25");
        let url = format!("file://{}", path.replace('#', "%23").replace('?', "%3F"));
        self.visit(&url);
    }

    pub fn visit(&mut self, url: &str) {
        self.until_loaded(|browser| drop(browser.call("Page.navigate", json!({ "url": url }))));
    }

    /// Does something that leads to another page, and waits for that page.
    pub fn until_loaded(&mut self, act: impl FnOnce(&mut Self)) {
        self.events.clear();
        act(self);
        let loaded = |event: &Value| event["method"] == "Page.loadEventFired";
        while !self.events.iter().any(loaded) {
            let event = self.receive();
            self.events.push(event);
        }
    }

    /// The value of a JavaScript expression.
    pub fn eval(&mut self, expression: &str) -> Value {
        let request = json!({ "expression": expression, "returnByValue": true });
        let reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].clone()
    }

    /// Waits until an element that matches holds this text.
    pub fn wait_for(&mut self, selector: &str, text: &str) {
        for _ in 0..2400 {
            if self
                .texts(selector)
                .iter()
                .any(|shown| shown.contains(text))
            {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        panic!("no {selector} holds {text:?}: {:?}", self.texts("main"));
    }

    /// The text of every visible element that matches.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let texts = self.eval(&format!("{}.map(one => one.innerText)", visible(selector)));
        serde_json::from_value(texts).unwrap()
    }

    /// Clicks the first visible element that matches, with the mouse.
    pub fn click(&mut self, selector: &str) {
        let middle = self.eval(&format!(
            "{{ const target = {}[0]; target.scrollIntoView({{ block: 'center' }});
                const box = target.getBoundingClientRect();
                [box.x + box.width / 2, box.y + box.height / 2] }}",
            visible(selector)
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let (x, y) = (&middle[0], &middle[1]);
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars()
            .for_each(|letter| self.press(&letter.to_string()));
    }

    /// Presses a character's key, `Tab`, `Enter`, `Escape`, `ArrowLeft` or `ArrowRight`.
    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "ArrowLeft" => (37, ""),
            "ArrowRight" => (39, ""),
            "Escape" => (27, ""),
            _ => (0, key),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    /// `light` or `dark`.
    pub fn prefer_scheme(&mut self, scheme: &str) {
        let features = json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] });
        self.call("Emulation.setEmulatedMedia", features);
    }

    /// Lays the page out as for paper, or for the screen again.
    pub fn use_media(&mut self, media: &str) {
        self.call("Emulation.setEmulatedMedia", json!({ "media": media }));
    }

    /// How many visible elements that match cut off some of what they hold, at the side.
    pub fn cut_off(&mut self, selector: &str) -> Value {
        self.eval(&format!(
            "{}.filter(one => one.scrollWidth > one.clientWidth + 1).length",
            visible(selector)
        ))
    }

    /// Whether the page is wider than its window.
    pub fn scrolls_sideways(&mut self) -> bool {
        self.eval("document.documentElement.scrollWidth > document.documentElement.clientWidth")
            == true
    }

    /// One call of the DevTools protocol.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = json!(session);
        }
        let commands = self.child.stdin.as_mut().unwrap();
        commands
            .write_all(format!("{request}\0").as_bytes())
            .unwrap();
        loop {
            let message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].clone();
            }
            self.events.push(message);
        }
    }

    fn receive(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        assert_eq!(message.pop(), Some(0), "Chromium quit");
        serde_json::from_slice(&message).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Waiting closes the pipe first, and Chromium then quits with its children.
        let _ = self.child.wait();
    }
}

fn visible(selector: &str) -> String {
    let selector = json!(selector);
    format!("[...document.querySelectorAll({selector})].filter(one => one.checkVisibility())")
}

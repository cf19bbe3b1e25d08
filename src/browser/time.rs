//! Clocks and timers.

use std::time::Duration;

use futures::channel::oneshot;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds since the page opened.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    #[wasm_bindgen(js_namespace = performance, js_name = measure)]
    fn measure_with(name: &str, options: &js_sys::Object);

    // The handle is opaque: a script that stands in for the clock may give any number.
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Closure<dyn FnMut()>, milliseconds: f64) -> JsValue;

    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(handle: &JsValue);
}

/// Records a span for profilers and scripts.
pub fn measure(name: &str, start: f64, end: f64) {
    let options = js_sys::Object::new();
    for (key, time) in [("start", start), ("end", end)] {
        let _ = js_sys::Reflect::set(&options, &key.into(), &time.into());
    }
    measure_with(name, &options);
}

/// Calls back after a delay, unless it is dropped first.
pub struct Timer {
    handle: JsValue,
    _callback: Closure<dyn FnMut()>,
}

impl Timer {
    pub fn new(delay: Duration, callback: impl FnOnce() + 'static) -> Self {
        let callback = Closure::once(callback);
        Self {
            handle: set_timeout(&callback, delay.as_millis() as f64),
            _callback: callback,
        }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        clear_timeout(&self.handle);
    }
}

/// Even with no delay, this lets the browser handle input and paint.
pub async fn sleep(delay: Duration) {
    let (wake, woken) = oneshot::channel();
    let _timer = Timer::new(delay, move || wake.send(()).unwrap_or_default());
    woken.await.unwrap_or_default();
}

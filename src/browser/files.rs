//! Files in and out, and the clipboard.

use std::time::Duration;

use js_sys::{Array, Uint8Array};
use leptos::prelude::{document, set_timeout};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlElement, Url};

use super::{describe, module};
use crate::form::number::quoted;
use crate::form::{File, MARK};
use crate::import::text::Decoded;
use crate::jobs::Reply;

/// The largest file that can be imported, in bytes.
const MAX_FILE: f64 = 20e6;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    async fn write_clipboard(text: &str) -> Result<JsValue, JsValue>;
}

/// Whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    write_clipboard(text).await.is_ok()
}

pub async fn read_text(file: &web_sys::File) -> Result<Decoded, String> {
    let name = quoted(&file.name());
    if file.size() > MAX_FILE {
        return Err(format!(
            "{name} is larger than the limit of {} MB.",
            MAX_FILE / 1e6
        ));
    }
    let read = async {
        let bytes = JsFuture::from(file.array_buffer()).await?;
        module::load("text")
            .await?
            .call("decode", &Uint8Array::new(&bytes))
    };
    let decoded = read
        .await
        .map_err(|error| describe(&error))
        .and_then(|reply| {
            postcard::from_bytes(&reply).unwrap_or_else(|_| Err(Reply::UNEXPECTED.into()))
        });
    decoded.map_err(|cause| format!("{name} could not be read: {cause}."))
}

async fn contents(file: &File) -> Result<Array, JsValue> {
    if file.encoding.is_utf_8() {
        let mark = String::from_iter(file.encoding.has_mark.then_some(MARK));
        return Ok(Array::of2(&mark.into(), &file.text.as_str().into()));
    }
    let message = Uint8Array::from(&postcard::to_allocvec(file).unwrap_or_default()[..]);
    let bytes = module::load("text").await?.call("encode", &message)?;
    Ok(Array::of1(&Uint8Array::from(&bytes[..])))
}

pub async fn download(file: &File) -> Result<(), String> {
    let options = BlobPropertyBag::new();
    options.set_type(match file.name.rsplit('.').next() {
        Some("csv") => "text/csv",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        _ => "text/plain",
    });
    let parts = contents(file).await;
    let blob = parts.and_then(|parts| Blob::new_with_blob_sequence_and_options(&parts, &options));
    let address = blob.and_then(|blob| Url::create_object_url_with_blob(&blob));
    if let Ok(address) = address.clone() {
        // The download starts some time after the click.
        let release = move || drop(Url::revoke_object_url(&address));
        set_timeout(release, Duration::from_secs(30));
    }
    save(&file.name, address)
}

pub(super) fn save(name: &str, address: Result<String, JsValue>) -> Result<(), String> {
    let click = || {
        let anchor: HtmlElement = document().create_element("a")?.unchecked_into();
        anchor.set_attribute("href", &address?)?;
        anchor.set_attribute("download", name)?;
        anchor.click();
        Ok(())
    };
    click().map_err(|error| format!("{} could not be saved: {}.", quoted(name), describe(&error)))
}

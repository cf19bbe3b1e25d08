//! The modules that views live in.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::describe;
use crate::jobs::{Engine, Message, Reply};
use crate::views::Home;

#[wasm_bindgen(raw_module = "./modules.js")]
extern "C" {
    pub type Loaded;

    #[wasm_bindgen(catch, js_name = loadModule)]
    async fn load_module(name: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    pub(super) fn call(this: &Loaded, export: &str, bytes: &Uint8Array)
    -> Result<Vec<u8>, JsValue>;

    #[wasm_bindgen(method, catch)]
    pub(super) fn spawn(this: &Loaded) -> Result<web_sys::Worker, JsValue>;
}

/// Downloads it the first time.
pub(super) async fn load(name: &str) -> Result<Loaded, JsValue> {
    Ok(load_module(name).await?.unchecked_into())
}

/// A view's code, ready to answer on the page's thread.
#[derive(Clone)]
pub enum Module {
    Page(Rc<RefCell<Engine>>),
    Loaded(&'static str, Rc<Loaded>),
}

impl Module {
    /// The module of this name, or the page's own views for none.
    pub async fn load(name: Option<&'static str>) -> Result<Self, String> {
        let Some(name) = name else {
            let engine = Engine::new(&const { Home::Page.views() });
            return Ok(Self::Page(Rc::new(engine.into())));
        };
        match load(name).await {
            Ok(loaded) => Ok(Self::Loaded(name, Rc::new(loaded))),
            Err(error) => Err(format!(
                "This view could not be loaded ({}). Check the connection, then reload the page.",
                describe(&error)
            )),
        }
    }

    pub fn ask(&self, message: Message) -> Result<Reply, String> {
        match self {
            Self::Page(engine) => accepted(engine.borrow_mut().handle(message)),
            Self::Loaded(_, loaded) => {
                let reply = loaded.call("handle", &encode(&message)[..].into());
                decode(&reply.map_err(|error| {
                    format!(
                        "Oddsmith hit an internal error on this input ({}).",
                        describe(&error)
                    )
                })?)
            }
        }
    }
}

pub(super) fn encode(message: &Message) -> Vec<u8> {
    postcard::to_allocvec(message).unwrap_or_default()
}

pub(super) fn decode(reply: &[u8]) -> Result<Reply, String> {
    accepted(postcard::from_bytes(reply).or(Err(Reply::UNEXPECTED))?)
}

fn accepted(reply: Reply) -> Result<Reply, String> {
    match reply {
        Reply::Failed(message) => Err(message),
        reply => Ok(reply),
    }
}

//! Stands before tower-lsp's service, for the requests that it refuses, ignores or does not survive.

use std::panic::AssertUnwindSafe;

use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Request, Response};
use tower_lsp::lsp_types::Diagnostic;
use tower_service::Service;

/// Every request gets an answer, even if its handler panics.
pub(super) fn guarded(
    service: &mut impl Service<Request, Response = Option<Response>, Future: Send + 'static>,
    request: Request,
) -> BoxFuture<'static, Option<Response>> {
    let id = request.id().cloned();
    let answer = AssertUnwindSafe(service.call(mend(request))).catch_unwind();
    let guarded = answer.map(|outcome| {
        let error = match outcome {
            Ok(Ok(Some(response))) => return Some(response),
            // tower-lsp leaves an unknown `$/` request unanswered.
            Ok(Ok(None)) => Error::method_not_found(),
            Ok(Err(_)) | Err(_) => Error::internal_error(),
        };
        id.map(|id| Response::from_error(id, error))
    });
    guarded.boxed()
}

/// Replaces the parameters that tower-lsp is too strict about.
fn mend(request: Request) -> Request {
    const ACTIONS: &str = "textDocument/codeAction";
    if !matches!(request.method(), "initialize" | "initialized" | "shutdown" | ACTIONS) {
        return request;
    }
    let (method, id, params) = request.into_parts();
    let mended = match method.as_ref() {
        // One unknown value fails the whole typed request, so the backend gets the original as JSON.
        "initialize" => Request::build(method)
            .params(json!({ "capabilities": {}, "initializationOptions": params })),
        "initialized" => Request::build(method).params(json!({})),
        // The diagnostics may be any tool's, in any shape, so only whether there is one is kept.
        ACTIONS => {
            let mut params = params.unwrap_or_default();
            if let Some(fields) = params.as_object_mut() {
                let own = fields.get("context").unwrap_or(&Value::Null);
                let any = own["diagnostics"].get(0).map(|_| Diagnostic::default());
                let context = json!({ "diagnostics": any.as_slice(), "only": own["only"], "triggerKind": own["triggerKind"] });
                fields.insert("context".to_owned(), context);
            }
            Request::build(method).params(params)
        }
        _ => Request::build(method),
    };
    match id {
        Some(id) => mended.id(id).finish(),
        None => mended.finish(),
    }
}

#[cfg(test)]
mod tests {
    use tower_lsp::jsonrpc::ErrorCode;
    use tower_lsp::lsp_types::{InitializeParams, InitializeResult};
    use tower_lsp::{LanguageServer, LspService};

    use super::*;

    struct Panicking;

    #[tower_lsp::async_trait]
    impl LanguageServer for Panicking {
        async fn initialize(&self, _: InitializeParams) -> Result<InitializeResult, Error> {
            panic!("a fault in a handler")
        }

        async fn shutdown(&self) -> Result<(), Error> {
            Ok(())
        }
    }

    #[test]
    fn a_panic_in_a_handler_is_answered_as_an_internal_error() {
        let mut service = LspService::new(|_| Panicking).0;
        for id in [1, 2] {
            let answer = guarded(&mut service, Request::build("initialize").id(id).finish());
            let response = answer.now_or_never().unwrap().unwrap();
            assert_eq!(response.error().unwrap().code, ErrorCode::InternalError);
        }
    }
}

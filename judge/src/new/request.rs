//! One HTTP request from Competitive Companion, and the reply.

use super::companion::Message;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

const MAX_HEAD: u64 = 16 << 10;
pub const MAX_BODY: usize = 16 << 20;
const PATIENCE: Duration = Duration::from_secs(5);

/// For the polls that CPH's browser extension sends every few seconds. They are no news to the user.
pub const NOT_FOUND: &str = "404 Not Found";

/// An HTTP status and the reason for it.
type Refusal = (&'static str, String);

pub fn receive(stream: &TcpStream) -> Result<Message, Refusal> {
    let bad = |error: &dyn std::fmt::Display| ("400 Bad Request", error.to_string());
    stream.set_read_timeout(Some(PATIENCE)).map_err(|error| bad(&error))?;
    let (mut reader, mut head) = (BufReader::new(stream).take(MAX_HEAD), Vec::new());
    while !head.ends_with(b"\r\n\r\n") && !head.ends_with(b"\n\n") {
        if reader.read_until(b'\n', &mut head).map_err(|error| bad(&error))? == 0 {
            return Err(bad(&"the headers are cut short, or longer than 16 KiB"));
        }
    }
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).map_err(|error| bad(&error))?;
    let header = |name: &'static str| {
        let matching =
            request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        matching.map(|header| String::from_utf8_lossy(header.value))
    };

    if request.path.is_some_and(|path| path.starts_with("/getSubmit")) {
        return Err((NOT_FOUND, "this is not CPH".into()));
    }
    // A browser names the origin of every POST that a page makes, if only as `null`.
    let extensions = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
    if let Some(origin) =
        header("origin").find(|origin| !extensions.iter().any(|own| origin.starts_with(own)))
    {
        return Err(("403 Forbidden", format!("its origin is the web page {origin}")));
    }
    if request.method != Some("POST") {
        return Err(("405 Method Not Allowed", "only POST is taken".into()));
    }
    let length =
        header("content-length").next().and_then(|length| length.trim().parse::<u128>().ok());
    let length = length.ok_or(("411 Length Required", "it has no Content-Length".into()))?;
    if length > MAX_BODY as u128 {
        return Err(("413 Content Too Large", format!("it is larger than {} MiB", MAX_BODY >> 20)));
    }
    let mut body = Vec::new();
    reader.set_limit(length as u64);
    reader.read_to_end(&mut body).map_err(|error| bad(&error))?;
    serde_json::from_slice(&body).map_err(|error| bad(&format!("it is not a problem: {error}")))
}

pub fn respond(mut stream: &TcpStream, status: &str, text: &str) {
    let reply = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n\
         Connection: close\r\n\r\n{text}",
        text.len()
    );
    let _ = stream.set_write_timeout(Some(PATIENCE));
    let _ = stream.write_all(reply.as_bytes());
    let _ = stream.shutdown(Shutdown::Write);
}

//! The loopback server that Competitive Companion posts problems to.

use super::{companion::Message, scaffold};
use crate::report::{self, note, printable, say};
use crate::{workspace::Workspace, Status};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::{path::Path, sync::mpsc, thread, time::Duration};

/// The ports that the extension tries.
const PORTS: [u16; 7] = [27121, 10043, 10045, 10042, 6174, 4244, 1327];
const MAX_HEAD: u64 = 16 << 10;
const MAX_BODY: usize = 16 << 20;
const PATIENCE: Duration = Duration::from_secs(5);

/// An HTTP status and the reason for it.
type Refusal = (&'static str, String);

/// Creates problems until a whole batch, one problem or a contest, has arrived.
pub fn run(manifest: &Path, port: Option<u16>) -> Result<Status> {
    let ports = port.map_or(PORTS.to_vec(), |port| vec![port]);
    let addresses: Vec<_> = ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()).collect();
    let listener = TcpListener::bind::<&[std::net::SocketAddr]>(&addresses)
        .with_context(|| format!("cannot listen on any of the ports {ports:?}"))?;
    say(format_args!(
        "listening on {}: click Competitive Companion on a problem or a contest",
        listener.local_addr()?
    ));

    // Each connection is read on a thread of its own, so that a silent one delays no other.
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let sender = sender.clone();
            thread::spawn(move || match receive(&stream) {
                Ok(message) => drop(sender.send((message, stream))),
                Err((status, reason)) => {
                    note(format_args!("refused a request: {}", printable(&reason)));
                    respond(&stream, status, &reason);
                    // Closing with data unread would reset the connection and lose the reply.
                    let _ =
                        std::io::copy(&mut stream.take(2 * MAX_BODY as u64), &mut std::io::sink());
                }
            });
        }
    });

    let (mut arrived, mut worst) = (HashMap::new(), Status::Passed);
    for (message, stream) in messages {
        let result = create(manifest, &message);
        match &result {
            Ok(_) => respond(&stream, "200 OK", "created"),
            Err(error) => respond(&stream, "422 Unprocessable Content", &format!("{error:#}")),
        }
        worst = worst.max(report::status(result));
        let count = arrived.entry(message.batch.id).or_insert(0);
        *count += 1;
        if *count >= message.batch.size {
            break;
        }
    }
    Ok(worst)
}

fn create(manifest: &Path, message: &Message) -> Result<Status> {
    let problem = message.problem()?;
    scaffold::create(&Workspace::find(Some(manifest))?, &problem)?;
    let title = report::head(problem.config.title.unwrap_or_default().as_bytes(), 1);
    say(format_args!("created {} ({title}); samples: {}", problem.name, problem.samples.len()));
    if message.interactive {
        note("warning: the problem is interactive, and `check` runs no interactor");
    }
    Ok(Status::Passed)
}

fn receive(stream: &TcpStream) -> Result<Message, Refusal> {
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

fn respond(mut stream: &TcpStream, status: &str, text: &str) {
    let reply = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n\
         Connection: close\r\n\r\n{text}",
        text.len()
    );
    let _ = stream.set_write_timeout(Some(PATIENCE));
    let _ = stream.write_all(reply.as_bytes());
    let _ = stream.shutdown(Shutdown::Write);
}

//! The socket for DeZog: on loopback only, and for one client at a time. Whatever a client does
//! wrong ends its connection and nothing else.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::LONGEST_TURN;
use crate::debug::dzrp::Connection;
use crate::debug::{Debugger, Stop};
use crate::host::text;
use crate::session::Session;

/// While the machine stands still, the next message is waited for so long.
const PATIENCE: Duration = Duration::from_millis(2);
/// A client that takes no answer for so long is given up.
const LONGEST_WRITE: Duration = Duration::from_secs(2);

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    client: Option<(TcpStream, Connection)>,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn listen(port: u16) -> anyhow::Result<Self> {
        let failure = || format!("cannot listen on port {port}; choose another with --dzrp=PORT");
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(failure)?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener, client: None })
    }

    pub fn announcement(&self) -> String {
        format!("Waiting for DeZog on {}", self.address)
    }

    pub fn has_client(&self) -> bool {
        self.client.is_some()
    }

    /// Answers what has come, and says whether anything had.
    pub fn serve(&mut self, debugger: &mut Debugger, session: &mut Session) -> bool {
        let (began, mut has_served) = (Instant::now(), false);
        while let Some((stream, connection)) = &mut self.client
            && began.elapsed() < LONGEST_TURN
        {
            let mut buffer = [0; 8192];
            let count = stream
                .set_nonblocking(debugger.is_running())
                .and_then(|()| stream.read(&mut buffer));
            let outcome = match count {
                Err(why)
                    if matches!(
                        why.kind(),
                        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                    ) =>
                {
                    break;
                }
                Ok(0) | Err(_) => Err(None),
                Ok(count) => connection.receive(&buffer[..count], debugger, session).map_err(Some),
            };
            has_served = true;
            self.send(debugger, session);
            if let Err(why) = outcome {
                self.hang_up(why, debugger, session);
            }
        }
        // A second client is dropped as it comes.
        if let Ok((stream, _)) = self.listener.accept()
            && self.client.is_none()
            && stream.set_nodelay(true).is_ok()
            && stream.set_read_timeout(Some(PATIENCE)).is_ok()
            && stream.set_write_timeout(Some(LONGEST_WRITE)).is_ok()
        {
            text::tell("DeZog has connected");
            self.client = Some((stream, Connection::default()));
        }
        has_served
    }

    /// Says whether the client was waiting for it.
    pub fn note_stop(
        &mut self,
        stop: Stop,
        debugger: &mut Debugger,
        session: &mut Session,
    ) -> bool {
        let Some((_, connection)) = self.client.as_mut().filter(|client| client.1.awaits_stop())
        else {
            return false;
        };
        connection.note_stop(stop, debugger, session);
        self.send(debugger, session);
        true
    }

    fn send(&mut self, debugger: &mut Debugger, session: &mut Session) {
        let Some((stream, connection)) = &mut self.client else { return };
        let output = std::mem::take(&mut connection.output);
        if let Err(why) = stream.set_nonblocking(false).and_then(|()| stream.write_all(&output)) {
            self.hang_up(Some(why.into()), debugger, session);
        }
    }

    fn hang_up(
        &mut self,
        why: Option<anyhow::Error>,
        debugger: &mut Debugger,
        session: &mut Session,
    ) {
        if let Some((_, mut connection)) = self.client.take() {
            connection.close(debugger, session);
            text::tell(&why.map_or("DeZog has gone".into(), |why| {
                format!("DeZog's connection is closed: {why:#}")
            }));
        }
    }
}

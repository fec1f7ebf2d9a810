//! Decompression, with a limit on what a small input can ask for.

use zlib_rs::{Inflate, InflateFlush};

use crate::error::{ErrorKind, Result};

/// The largest real class files, of generated code, have a few megabytes.
const MAX_SIZE: usize = 64 << 20;
const WINDOW_BITS: u8 = 15;

/// What surrounds DEFLATE data.
pub(crate) enum Framing<'a> {
    /// Nothing.
    Raw,
    /// Nothing, but the data may refer back to this text.
    Dictionary(&'a [u8]),
    /// A zlib header.
    Zlib,
}

/// The size that a file or an entry claims, if a buffer may be made for it.
pub(crate) fn checked_size(size: u64) -> Result<usize> {
    let size = usize::try_from(size).ok().filter(|&size| size <= MAX_SIZE);
    size.ok_or(ErrorKind::Limit { what: "bytes", limit: MAX_SIZE })
}

/// The first `size` bytes that `data` inflates to.
pub(crate) fn inflate(data: &[u8], size: u64, framing: Framing<'_>) -> Result<Vec<u8>> {
    const DAMAGED: ErrorKind = ErrorKind::Corrupt("its compressed data is damaged");
    let mut output = vec![0; checked_size(size)?];
    let mut stream = Inflate::new(matches!(framing, Framing::Zlib), WINDOW_BITS);
    if let Framing::Dictionary(dictionary) = framing {
        stream.set_dictionary(dictionary).map_err(|_| DAMAGED)?;
    }
    stream.decompress(data, &mut output, InflateFlush::Finish).map_err(|_| DAMAGED)?;
    if stream.total_out() == size { Ok(output) } else { Err(DAMAGED) }
}

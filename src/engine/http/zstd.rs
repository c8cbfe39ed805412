//! Unpacks `Content-Encoding: zstd`. A server sends it only to someone who typed it into
//! `Accept-Encoding`, so a plain decoder over a buffer is enough.

use std::io::{self, Read};

use ruzstd::decoding::{
    FrameDecoder, StreamingDecoder,
    errors::{FrameDecoderError, ReadFrameHeaderError},
};
use tokio::io::{AsyncRead, AsyncReadExt};

/// The most that RFC 9659 allows in HTTP.
const LARGEST_WINDOW: usize = 8 << 20;
const LARGEST_BLOCK: usize = 128 << 10;

/// The whole content, or else more than `limit` bytes of it.
pub async fn unpack(source: impl AsyncRead + Unpin, limit: usize) -> io::Result<Vec<u8>> {
    // The content may itself be in another coding, which must still yield `limit` bytes.
    let most_unpacked = with_framing(limit);
    // The decoder holds a window of bytes back, so it needs the input for those too.
    let most_packed = with_framing(most_unpacked + LARGEST_WINDOW);

    let mut packed = Vec::new();
    let mut source = source.take(most_packed as u64);
    source.read_to_end(&mut packed).await?;
    let input_was_cut = packed.len() == most_packed;

    let unpacking = tokio::task::spawn_blocking(move || unpack_frames(&packed, most_unpacked));
    let unpacked = unpacking.await??;
    if input_was_cut && unpacked.len() < most_unpacked {
        return Err(io::Error::other("it is far longer packed than unpacked"));
    }
    Ok(unpacked)
}

/// Room for this many bytes once packed, which makes them longer if they do not compress.
fn with_framing(length: usize) -> usize {
    length + length / 64 + LARGEST_BLOCK
}

fn unpack_frames(mut packed: &[u8], limit: usize) -> io::Result<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    decoder.set_max_window_size(LARGEST_WINDOW as u64);

    let mut unpacked = Vec::new();
    while !packed.is_empty() && unpacked.len() < limit {
        let frame = match StreamingDecoder::new_with_decoder(&mut packed, &mut decoder) {
            Ok(frame) => frame,
            Err(error) => {
                let length = skippable_frame_length(error)?;
                packed = packed.get(length..).ok_or(io::ErrorKind::UnexpectedEof)?;
                continue;
            }
        };

        let room = limit - unpacked.len();
        let length = frame.take(room as u64).read_to_end(&mut unpacked)?;
        let frame_is_whole = length < room;
        if frame_is_whole {
            verify_checksum(&decoder)?;
        }
    }
    Ok(unpacked)
}

/// The decoder reports a frame of metadata as an error. Any other error is passed on.
fn skippable_frame_length(error: FrameDecoderError) -> io::Result<usize> {
    use ReadFrameHeaderError::SkipFrame;

    match error {
        FrameDecoderError::ReadFrameHeaderError(SkipFrame { length, .. }) => Ok(length as usize),
        other => Err(io::Error::other(other)),
    }
}

fn verify_checksum(decoder: &FrameDecoder) -> io::Result<()> {
    let stated = decoder.get_checksum_from_data();
    if stated.is_some() && stated != decoder.get_calculated_checksum() {
        return Err(io::Error::other("its checksum is wrong"));
    }
    Ok(())
}

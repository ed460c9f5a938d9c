//! The outside of a save: a header that is the same in every version, and four parts.

use super::error::LoadError;
use super::v2::VERSION;

pub(super) const MAGIC: &[u8; 8] = b"\x89BREACH\0";

/// The magic, the version, the body's length and checksum, and a checksum of those. With one of its
/// own, a damaged header is not taken for that of a cut or a newer save.
const HEADER_BYTES: usize = 28;

pub(super) struct Parts<'a> {
    pub(super) version: u32,
    pub(super) durable: &'a [u8],
    pub(super) host: &'a [u8],
    pub(super) release: &'a [u8],
    pub(super) work: &'a [u8],
}

impl<'a> Parts<'a> {
    pub(super) fn join(&self) -> Vec<u8> {
        let mut bytes = vec![0; HEADER_BYTES];
        for part in [self.durable, self.host, self.release, self.work] {
            bytes.extend((part.len() as u64).to_le_bytes());
            bytes.extend(part);
        }
        let body = &bytes[HEADER_BYTES..];
        let mut header = MAGIC.to_vec();
        header.extend(self.version.to_le_bytes());
        header.extend((body.len() as u64).to_le_bytes());
        header.extend(crc32fast::hash(body).to_le_bytes());
        header.extend(crc32fast::hash(&header).to_le_bytes());
        bytes[..HEADER_BYTES].copy_from_slice(&header);
        bytes
    }

    pub(super) fn split(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let (version, mut body) = checked_body(bytes)?;
        let mut part = || {
            let length = usize::try_from(u64::from_le_bytes(take(&mut body)?)).ok()?;
            body.split_off(..length)
        };
        match (part(), part(), part(), part(), body) {
            (Some(durable), Some(host), Some(release), Some(work), []) => {
                Ok(Self { version, durable, host, release, work })
            }
            _ => Err(LoadError::Corrupt("the lengths of its parts do not add up")),
        }
    }
}

/// The version, and the body.
fn checked_body(bytes: &[u8]) -> Result<(u32, &[u8]), LoadError> {
    if !bytes.iter().zip(MAGIC).all(|(byte, magic)| byte == magic) {
        return Err(LoadError::NotASave);
    }
    let cut = |body: u64| LoadError::Cut {
        length: bytes.len() as u64,
        needed: body.saturating_add(HEADER_BYTES as u64),
    };
    let mut rest = bytes.get(MAGIC.len()..).ok_or(cut(0))?;
    let version = u32::from_le_bytes(take(&mut rest).ok_or(cut(0))?);
    let length = u64::from_le_bytes(take(&mut rest).ok_or(cut(0))?);
    let body_sum = u32::from_le_bytes(take(&mut rest).ok_or(cut(0))?);
    let header_sum = u32::from_le_bytes(take(&mut rest).ok_or(cut(0))?);
    if header_sum != crc32fast::hash(&bytes[..HEADER_BYTES - size_of::<u32>()]) || version == 0 {
        Err(LoadError::Corrupt("its header is damaged"))
    } else if version > VERSION {
        Err(LoadError::Newer { version })
    } else if (rest.len() as u64) < length {
        Err(cut(length))
    } else if rest.len() as u64 > length {
        Err(LoadError::Corrupt("it is longer than it was written"))
    } else if body_sum != crc32fast::hash(rest) {
        Err(LoadError::Corrupt("its checksum is wrong"))
    } else {
        Ok((version, rest))
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

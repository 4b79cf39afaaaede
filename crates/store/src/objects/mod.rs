//! Where audio is kept.

mod disk;
mod interface;
mod s3;

pub use disk::DiskStore;
pub use interface::{
    DirectUploads, Found, Object, ObjectKey, ObjectStore, UploadUrl, is_store_outage,
};
pub use s3::{Abilities, S3Config, S3Store};

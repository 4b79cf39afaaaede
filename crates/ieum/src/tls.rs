//! HTTPS, with the operator's certificate or a self-signed one for the local network.

use std::{
    fs,
    io::Write,
    net::IpAddr,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime},
};

use anyhow::Context;
use ieum_core::Checksum;
use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair};
use rustls::{
    ServerConfig,
    crypto::CryptoProvider,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use tokio_rustls::TlsAcceptor;

use crate::{
    data_folder::TLS,
    permissions,
    settings::{Settings, Switch},
    storage,
};

const DAY: Duration = Duration::from_secs(24 * 3600);

pub struct Identity {
    pub acceptor: TlsAcceptor,
    /// Of a self-signed certificate, for people to hold against the one that their browser shows.
    pub fingerprint: Option<Checksum>,
}

pub fn identity(settings: &Settings) -> anyhow::Result<Option<Identity>> {
    let self_signed = settings.self_signed == Switch::On;
    let (certificate, key) = match (&settings.tls_cert, &settings.tls_key) {
        (None, None) if !self_signed => return Ok(None),
        (None, None) => make(settings).map(|file| (file.clone(), file))?,
        (Some(certificate), Some(key)) if !self_signed => (certificate.clone(), key.clone()),
        _ => anyhow::bail!("give both `tls-cert` and `tls-key`, or else `self-signed`"),
    };
    let unreadable = |what, file: &Path| format!("cannot read a PEM {what} in {}", file.display());
    let chain =
        CertificateDer::pem_file_iter(&certificate).and_then(Result::<Vec<_>, _>::from_iter);
    let chain = chain.with_context(|| unreadable("certificate", &certificate))?;
    let leaf = chain.first().with_context(|| unreadable("certificate", &certificate))?;
    let fingerprint = self_signed.then(|| Checksum::of(leaf));
    let key = PrivateKeyDer::from_pem_file(&key).with_context(|| unreadable("key", &key))?;

    ieum_http::install_cryptography();
    let provider = CryptoProvider::get_default().context("there is no cryptography")?.clone();
    let config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key);
    let config = config.context("the certificate and the key do not belong together")?;
    Ok(Some(Identity { acceptor: Arc::new(config).into(), fingerprint }))
}

/// This machine's addresses that a phone on the same network could reach. Home networks come first,
/// before those of containers and VPNs.
pub fn lan_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|it| {
        it.is_oper_up() && it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local()
    });
    let mut addresses = Vec::from_iter(usable.map(|it| it.ip()));
    addresses.sort_by_key(|address| {
        ["192.168.", "10.", ""].iter().position(|it| address.to_string().starts_with(it))
    });
    addresses
}

/// Returns a file with a certificate and its key. It is kept, so that a browser warns only once.
fn make(settings: &Settings) -> anyhow::Result<PathBuf> {
    let mut names = vec!["localhost".to_owned(), "127.0.0.1".to_owned()];
    names.extend(settings.public_url.as_ref().and_then(|url| url.host_str()).map(String::from));
    names.extend(lan_addresses().first().map(IpAddr::to_string));

    let folder = storage::data_dir(settings)?.join(TLS);
    let file =
        folder.join(format!("{:.16}.pem", Checksum::of(names.join(" ").as_bytes()).to_string()));
    let age =
        file.metadata().and_then(|file| file.modified()).ok().and_then(|made| made.elapsed().ok());
    if age.is_some_and(|age| age < 400 * DAY) {
        return Ok(file);
    }
    // Apple's devices refuse a certificate that is valid for over 825 days, or names no purpose.
    let mut parameters = CertificateParams::new(names)?;
    parameters.not_before = (SystemTime::now() - DAY).into();
    parameters.not_after = (SystemTime::now() + 800 * DAY).into();
    parameters.extended_key_usages.push(ExtendedKeyUsagePurpose::ServerAuth);
    parameters.distinguished_name.push(DnType::CommonName, "Ieum");
    let key = KeyPair::generate()?;

    permissions::create_folder(&folder)?;
    let unfinished = file.with_extension("new");
    let pem = parameters.self_signed(&key)?.pem() + &key.serialize_pem();
    fs::remove_file(&unfinished).ok();
    permissions::create_file(&unfinished)?.write_all(pem.as_bytes())?;
    fs::rename(&unfinished, &file)?;
    Ok(file)
}

//! Where a request comes from, snapshot through the proxies that the operator has named.

use std::{
    convert::Infallible,
    net::{IpAddr, SocketAddr},
};

use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::request::Parts,
};

use crate::App;

pub struct Visitor {
    pub address: Option<IpAddr>,
    pub https: bool,
    pub browser: String,
}

impl FromRequestParts<App> for Visitor {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let values =
            |name| request.headers.get_all(name).into_iter().filter_map(|it| it.to_str().ok());
        let is_proxy = |address: Option<IpAddr>| {
            address
                .is_some_and(|it| app.options.trusted_proxies.iter().any(|net| net.contains(&it)))
        };
        let peer =
            request.extensions.get::<ConnectInfo<SocketAddr>>().map(|it| it.ip().to_canonical());

        // Each proxy adds its own peer at the end. What stands before a stranger is that stranger's word.
        let mut address = peer;
        for hop in values("x-forwarded-for").flat_map(|list| list.split(',')).rev() {
            if is_proxy(address) {
                address = hop.trim().parse().ok().map(|hop: IpAddr| hop.to_canonical());
            }
        }
        let forwarded = is_proxy(peer) && values("x-forwarded-proto").any(|it| it == "https");
        // The page's own address tells of a proxy that was not named. A lie only makes a cookie stricter.
        let page = values("origin").chain(values("referer")).any(|it| it.starts_with("https:"));
        let browser = values("user-agent").next().unwrap_or_default().into();
        Ok(Self { address, https: app.options.https || forwarded || page, browser })
    }
}

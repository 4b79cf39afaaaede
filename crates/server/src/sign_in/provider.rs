//! An OpenID Connect provider, used with the authorisation code flow and PKCE.

use std::time::Duration;

use ieum_http::ClientBuilder;
use openidconnect::{
    AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet, EndpointNotSet,
    EndpointSet, HttpRequest, HttpResponse, IssuerUrl, Nonce, OAuth2TokenResponse,
    PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, Scope, TokenResponse,
    core::{CoreAuthenticationFlow, CoreClient, CoreProviderMetadata, CoreUserInfoClaims},
};
use reqwest::Url;
use serde::{Deserialize, Serialize};

use crate::error::{Fault, Rejection, Result};

pub const CALLBACK_PATH: &str = "/api/v1/oidc/callback";
const TIME_LIMIT: Duration = Duration::from_secs(15);

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

pub struct Provider {
    /// For its button.
    pub name: String,
    pub issuer: String,
    pub client_id: String,
    pub client_secret: Option<String>,
    /// Where browsers reach Ieum.
    pub public_url: Url,
    /// Whether anybody whom it knows may make an account, without an invitation.
    pub sign_up: bool,
}

/// What the browser keeps, in a cookie, while it is away at the provider.
#[derive(Serialize, Deserialize)]
pub struct Challenge {
    state: CsrfToken,
    nonce: Nonce,
    verifier: PkceCodeVerifier,
}

pub struct Identity {
    pub subject: String,
    /// Left out if the provider says that it has not verified it.
    pub email: Option<String>,
}

impl Provider {
    /// Returns where to send the browser.
    pub async fn begin(&self) -> Result<(Url, Challenge)> {
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let (url, state, nonce) = self
            .client()
            .await?
            .authorize_url(
                CoreAuthenticationFlow::AuthorizationCode,
                CsrfToken::new_random,
                Nonce::new_random,
            )
            .add_scope(Scope::new("email".into()))
            .set_pkce_challenge(challenge)
            .url();
        Ok((url, Challenge { state, nonce, verifier }))
    }

    pub(crate) async fn finish(
        &self,
        challenge: Challenge,
        state: &str,
        code: String,
    ) -> Result<Identity> {
        if challenge.state.secret() != state {
            return Err(Rejection::SignInFailed.into());
        }
        let client = self.client().await?;
        let exchange = client.exchange_code(AuthorizationCode::new(code)).map_err(failed)?;
        let tokens = exchange
            .set_pkce_verifier(challenge.verifier)
            .request_async(&send)
            .await
            .map_err(failed)?;
        let verifier = client.id_token_verifier();
        let claims = tokens
            .id_token()
            .ok_or(Rejection::SignInFailed)?
            .claims(&verifier, &challenge.nonce)
            .map_err(failed)?;

        // A provider may put the address in the token, or give it only when asked.
        let (email, verified) = match claims.email() {
            Some(email) => (Some(email.to_string()), claims.email_verified()),
            None => {
                let asking =
                    client.user_info(tokens.access_token().clone(), Some(claims.subject().clone()));
                let info: CoreUserInfoClaims =
                    asking.map_err(failed)?.request_async(&send).await.map_err(failed)?;
                (info.email().map(|email| email.to_string()), info.email_verified())
            }
        };
        Ok(Identity {
            subject: claims.subject().to_string(),
            email: email.filter(|_| verified != Some(false)),
        })
    }

    /// Discovered anew each time, so that the provider may change its keys.
    async fn client(&self) -> Result<Client> {
        let issuer = IssuerUrl::new(self.issuer.clone()).map_err(failed)?;
        let metadata = CoreProviderMetadata::discover_async(issuer, &send).await.map_err(failed)?;
        let (id, secret) = (
            ClientId::new(self.client_id.clone()),
            self.client_secret.clone().map(ClientSecret::new),
        );
        let callback = RedirectUrl::from_url(self.public_url.join(CALLBACK_PATH).map_err(failed)?);
        Ok(CoreClient::from_provider_metadata(metadata, id, secret).set_redirect_uri(callback))
    }
}

async fn send(request: HttpRequest) -> reqwest::Result<HttpResponse> {
    let client = ClientBuilder::new(TIME_LIMIT).build()?;
    let answer = client.execute(request.try_into()?).await?;
    let (status, headers) = (answer.status(), answer.headers().clone());
    let mut response = HttpResponse::new(answer.bytes().await?.into());
    (*response.status_mut(), *response.headers_mut()) = (status, headers);
    Ok(response)
}

fn failed(error: impl std::error::Error) -> Fault {
    let cause = error.source().map(|cause| format!(": {cause}")).unwrap_or_default();
    Fault::Provider(format!("{error}{cause}"))
}

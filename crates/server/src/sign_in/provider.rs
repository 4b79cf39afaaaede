//! An OpenID Connect provider, used with the authorisation code flow and PKCE.

use std::{ops::Deref, time::Duration};

use ieum_http::ClientBuilder;
use openidconnect::{
    AccessToken, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet,
    EndpointNotSet, EndpointSet, HttpRequest, HttpResponse, IssuerUrl, Nonce, OAuth2TokenResponse,
    PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, RequestTokenError, Scope, TokenResponse,
    core::{
        CoreAuthenticationFlow, CoreClient, CoreErrorResponseType, CoreIdTokenClaims,
        CoreProviderMetadata, CoreUserInfoClaims,
    },
};
use reqwest::Url;
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use crate::error::{Error, Fault, Rejection, Result};

pub const CALLBACK_PATH: &str = "/api/v1/oidc/callback";
const TIME_LIMIT: Duration = Duration::from_secs(15);
/// Of a refusal that is logged.
const MAX_CAUSE_CHARS: usize = 400;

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
    #[serde(default)]
    asks_for_profile: bool,
}

/// What the provider sends the browser back with.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Callback {
    state: Option<String>,
    code: Option<String>,
    error: Option<String>,
    error_description: Option<String>,
}

pub struct Identity {
    pub subject: String,
    /// Only a newcomer needs one. It may not have been verified.
    pub email: Result<String>,
}

impl Provider {
    /// Returns where to send the browser.
    pub async fn begin(&self) -> Result<(Url, Challenge)> {
        self.begin_asking(true).await
    }

    /// Entra gives some people's addresses only with their profile, which another provider may refuse.
    pub(crate) async fn begin_asking(&self, asks_for_profile: bool) -> Result<(Url, Challenge)> {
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
            .add_scopes(asks_for_profile.then(|| Scope::new("profile".into())))
            .set_pkce_challenge(challenge)
            .url();
        Ok((url, Challenge { state, nonce, verifier, asks_for_profile }))
    }

    /// Exchanges a code that was never issued. A provider looks at the client's secret first, and
    /// its refusal says which of the two is wrong.
    pub async fn try_client(&self) -> Result<()> {
        use CoreErrorResponseType::{InvalidClient, UnauthorizedClient};

        let client = self.client().await?;
        let code = AuthorizationCode::new(CsrfToken::new_random().into_secret());
        let (_, verifier) = PkceCodeChallenge::new_random_sha256();
        let exchange = client.exchange_code(code).map_err(failed)?;
        match exchange.set_pkce_verifier(verifier).request_async(&send).await {
            Err(RequestTokenError::ServerResponse(refusal))
                if matches!(refusal.error(), InvalidClient | UnauthorizedClient) =>
            {
                Err(mismatch(refusal))
            }
            Err(RequestTokenError::Request(error)) => Err(failed(error).into()),
            _ => Ok(()),
        }
    }

    pub(crate) async fn finish(
        &self,
        challenge: Challenge,
        callback: Callback,
    ) -> Result<Identity> {
        let code = callback.into_code(&challenge)?;
        let client = self.client().await?;
        let exchange = client.exchange_code(code).map_err(failed)?;
        let tokens = exchange.set_pkce_verifier(challenge.verifier).request_async(&send).await;
        let tokens = tokens.map_err(|error| match error {
            RequestTokenError::ServerResponse(refusal) => match refusal.error() {
                CoreErrorResponseType::InvalidGrant => Rejection::SignInFailed.into(),
                _ => mismatch(refusal),
            },
            error => failed(error).into(),
        })?;

        // Zitadel names its project beside the client. The client still has to be among them.
        let verifier = client.id_token_verifier().set_other_audience_verifier_fn(|_| true);
        let token = tokens.id_token().ok_or_else(|| mismatch("it gave no ID token"))?;
        let claims = token.claims(&verifier, &challenge.nonce).map_err(|it| mismatch(cause(it)))?;
        let is_anothers = claims.authorized_party().is_some_and(|party| **party != self.client_id);
        if is_anothers && claims.audiences().len() > 1 {
            return Err(mismatch("the ID token was issued to another client"));
        }
        let email = email(&client, claims, tokens.access_token()).await;
        Ok(Identity { subject: claims.subject().to_string(), email })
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

impl Callback {
    /// Whether it is worth beginning again without the profile. Cognito says so in the description.
    pub(crate) fn refuses_profile(&self, challenge: &Challenge) -> bool {
        let said = [self.error.as_deref(), self.error_description.as_deref()];
        self.answers(challenge)
            && challenge.asks_for_profile
            && said.contains(&Some("invalid_scope"))
    }

    fn answers(&self, challenge: &Challenge) -> bool {
        self.state.as_ref() == Some(challenge.state.secret())
    }

    fn into_code(self, challenge: &Challenge) -> Result<AuthorizationCode> {
        if !self.answers(challenge) {
            return Err(Rejection::SignInFailed.into());
        }
        let Some(error) = self.error else {
            return Ok(AuthorizationCode::new(self.code.ok_or(Rejection::SignInFailed)?));
        };
        let said = format!("{error} {}", self.error_description.unwrap_or_default());
        Err(match error.as_str() {
            "access_denied" | "consent_required" => Rejection::SignInDenied.into(),
            "login_required" | "interaction_required" => Rejection::SignInFailed.into(),
            "server_error" | "temporarily_unavailable" => Fault::Provider(error).into(),
            _ => mismatch(said),
        })
    }
}

/// A provider may put the address in the token, or give it only when asked. A person without a
/// mailbox has none at Entra, but signs in by a name of the same form.
async fn email(client: &Client, claims: &CoreIdTokenClaims, token: &AccessToken) -> Result<String> {
    let address = |text: Option<&String>| text.filter(|text| text.contains('@')).cloned();
    if let Some(email) = address(claims.email().map(Deref::deref)) {
        return Ok(email);
    }
    let name = address(claims.preferred_username().map(Deref::deref));
    let Ok(asking) = client.user_info(token.clone(), Some(claims.subject().clone())) else {
        return Ok(name.ok_or(Rejection::NoEmail)?);
    };
    let info: CoreUserInfoClaims = match asking.request_async(&send).await {
        Ok(info) => info,
        Err(error) => return name.ok_or_else(|| failed(error).into()),
    };
    let email = address(info.email().map(Deref::deref)).or(name);
    Ok(email.or(address(info.preferred_username().map(Deref::deref))).ok_or(Rejection::NoEmail)?)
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
    Fault::Provider(cause(error))
}

fn cause(error: impl std::error::Error) -> String {
    let cause = error.source().map(|cause| format!(": {cause}")).unwrap_or_default();
    format!("{error}{cause}")
}

fn mismatch(cause: impl ToString) -> Error {
    let cause = cause.to_string().replace(char::is_control, " ");
    Rejection::ProviderMismatch(cause.chars().take(MAX_CAUSE_CHARS).collect()).into()
}

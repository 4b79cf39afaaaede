/** The page that asks for the server's address. */

type Problem = "malformed" | "insecure" | "unreachable" | "not_ieum" | "not_saved";

declare const __TAURI__: {
  core: { invoke(command: "connect", args: { address: string }): Promise<void> };
};

const en = {
  heading: "Connect to your Ieum",
  label: "The server’s address",
  submit: "Connect",
  malformed: "Enter the address that you open in a browser, such as ieum.example.com.",
  insecure: "The microphone needs HTTPS. Enter an address that starts with https://.",
  unreachable:
    "No answer. Check the address and your network, and that this computer trusts the server’s certificate.",
  not_ieum: "Something answered at this address, but it isn’t Ieum.",
  not_saved: "The address couldn’t be saved. Check that the disk isn’t full.",
};

const ko: typeof en = {
  heading: "이음 서버에 연결",
  label: "서버 주소",
  submit: "연결",
  malformed: "브라우저에서 여는 주소를 입력해 주세요. 예: ieum.example.com",
  insecure: "마이크를 쓰려면 HTTPS가 필요해요. https://로 시작하는 주소를 입력해 주세요.",
  unreachable:
    "응답이 없어요. 주소와 네트워크, 이 컴퓨터가 서버 인증서를 신뢰하는지 확인해 주세요.",
  not_ieum: "응답은 있지만 이음 서버가 아니에요.",
  not_saved: "주소를 저장하지 못했어요. 디스크 공간을 확인해 주세요.",
};

const korean = navigator.language.startsWith("ko");
const text = korean ? ko : en;
const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const [address, submit] = [
  element<HTMLInputElement>("address"),
  element<HTMLButtonElement>("submit"),
];

document.documentElement.lang = korean ? "ko" : "en";
for (const id of ["heading", "label", "submit"] as const) element(id).textContent = text[id];
address.focus();

addEventListener("submit", (event) => {
  event.preventDefault();
  submit.disabled = true;
  element("problem").textContent = "";
  __TAURI__.core.invoke("connect", { address: address.value }).catch((problem: Problem) => {
    element("problem").textContent = text[problem];
    submit.disabled = false;
  });
});

import { createHash, randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { Refusal } from "../refusal.ts";

/** OWASP's parameters. One hash takes 128 MB. */
const COST = { N: 2 ** 17, r: 8, p: 1, maxmem: 160 * 2 ** 20 };
const PREFIX = "$scrypt$ln=17,r=8,p=1$";
const MIN_LENGTH = 8;
const MAX_LENGTH = 1024;

/** In the PHC string format. */
export const PASSWORD_HASH = /^\$scrypt\$ln=17,r=8,p=1\$[A-Za-z\d+/]{22}\$[A-Za-z\d+/]{43}$/;

/** No password has it. A name that nobody has is checked against it, and so takes as long. */
const NOBODYS = format(randomBytes(16), randomBytes(32));

function format(salt: Buffer, key: Buffer): string {
  return `${PREFIX}${salt.toString("base64")}$${key.toString("base64")}`.replace(/=+(?=\$|$)/g, "");
}

function derive(password: string, salt: Buffer): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // Keyboards spell one accented letter in different ways.
    scrypt(password.normalize("NFKC"), salt, 32, COST, (error, key) => (error ? reject(error) : resolve(key)));
  });
}

export function assertFitPassword(password: string): void {
  const { length } = [...password];
  if (length >= MIN_LENGTH && length <= MAX_LENGTH && !/[\r\n]/.test(password)) return;
  const message = `A password must be one line of ${MIN_LENGTH} to ${MAX_LENGTH} characters.`;
  throw new Refusal(400, message, "newPassword");
}

export async function hashPassword(password: string): Promise<string> {
  assertFitPassword(password);
  const salt = randomBytes(16);
  return format(salt, await derive(password, salt));
}

export async function isPassword(password: string, hash = NOBODYS): Promise<boolean> {
  const [salt = "", key = ""] = hash.slice(PREFIX.length).split("$");
  return timingSafeEqual(await derive(password, Buffer.from(salt, "base64")), Buffer.from(key, "base64"));
}

/** For a session or a token. */
export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function newId(): string {
  return randomBytes(8).toString("hex");
}

/** A random secret cannot be guessed, so a fast hash keeps it as well as a slow one. */
export function digestOf(secret: string): string {
  return createHash("sha256").update(secret).digest("base64url");
}

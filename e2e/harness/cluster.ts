import { readdirSync } from "node:fs";
import { test } from "@playwright/test";
import { Network } from "./network.ts";
import { builtProgram, Program } from "./program.ts";

const NOT_INSTALLED = /\*\*\* SKIPPED.*/;

/** A private PostgreSQL and MinIO. Browsers reach the bucket as it is, and servers by a proxy. */
export class Cluster {
  /** The bucket's own address. */
  readonly url: string;
  /** The API server's way to the bucket. */
  readonly serverToBucket: Network;

  readonly #variables: Record<string, string>;

  static async during(use: (cluster: Cluster) => Promise<void>): Promise<void> {
    const services = new Program(builtProgram("IEUM_SERVICES_BIN", "ieum-services"), []);
    try {
      const variables = JSON.parse(await services.printed(/^(\{.*\})\n/m));
      const proxy = await Network.to({ url: variables.AWS_ENDPOINT_URL });
      await use(new Cluster(variables, proxy)).finally(() => proxy.close());
    } catch (error) {
      const notice = NOT_INSTALLED.exec(services.output)?.[0];
      if (notice) console.error(notice);
      test.skip(notice !== undefined, notice);
      throw error;
    } finally {
      await services.closeInput();
    }
  }

  private constructor(variables: Record<string, string>, serverToBucket: Network) {
    this.url = variables.AWS_ENDPOINT_URL ?? "";
    this.serverToBucket = serverToBucket;
    this.#variables = variables;
  }

  get workerEnv(): NodeJS.ProcessEnv {
    return { ...this.#variables, AWS_EC2_METADATA_DISABLED: "true" };
  }

  get serverEnv(): NodeJS.ProcessEnv {
    const endpoints = {
      AWS_ENDPOINT_URL: this.serverToBucket.origin,
      IEUM_STORE_PUBLIC_ENDPOINT: this.url,
    };
    return { ...this.workerEnv, ...endpoints };
  }

  /** Read from MinIO's disk, which has one of these files for a key with any version or marker. */
  objects(): string[] {
    const files = readdirSync(this.#variables.IEUM_TEST_BUCKET_DIR ?? "", { recursive: true });
    return files.map(String).filter((file) => file.endsWith("xl.meta"));
  }
}

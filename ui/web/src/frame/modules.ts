import { transform } from "sucrase";
import { SourceError } from "./errors";
import { guarded, syntaxError } from "./loops";
import { assetUrl } from "./markup";

const ENDINGS = ["", ".tsx", ".ts", ".jsx", ".js", ".json"];
const MEDIA = /\.(png|jpe?g|gif|webp|avif|svg|mp3|ogg|wav|mp4|webm|woff2?|[ot]tf)$/i;

interface Module {
  exports: unknown;
}
type Body = (require: (name: string) => unknown, exports: unknown, module: Module) => void;

/** Runs a world's files, each once. `outside` answers the imports that are not relative. */
export class Modules {
  private files;
  private loaded = new Map<string, Module>();

  constructor(
    files: Record<string, string>,
    private outside: (name: string) => unknown,
  ) {
    this.files = new Map(Object.entries(files).map(([path, code]) => [normal(path), code]));
  }

  require(name: string, from = ""): unknown {
    const path = normal(name.startsWith("/") ? name : `${from}/../${name}`);
    const file = [path, normal(`${path}/index`)]
      .flatMap((stem) => ENDINGS.map((ending) => stem + ending))
      .concat(path.replace(/\.js(x?)$/, ".ts$1"), path.replace(/\.js$/, ".tsx"))
      .find((candidate) => this.files.has(candidate));
    if (file === undefined && MEDIA.test(path)) return assetUrl(`ui/${path}`);
    if (file === undefined) {
      throw new SourceError(`${from && `${from}: `}The interface has no file “${name}”.`);
    }
    return (this.loaded.get(file) ?? this.load(file)).exports;
  }

  private load(file: string): Module {
    const source = this.files.get(file)!.replace(/^\ufeff/, "");
    const module: Module = { exports: {} };
    // Known before it runs, so that two files can import each other.
    this.loaded.set(file, module);
    if (file.endsWith(".css")) addStyle(source);
    else if (file.endsWith(".json")) module.exports = parseJson(source, file);
    else {
      // The inner function lets a file declare a `module` or `exports` of its own.
      const code = `(function(require,exports,module){(()=>{${compile(source, file)}\n})()})`;
      const body = (0, eval)(guarded(code, file)) as Body;
      const require = (name: string) =>
        /^\.{0,2}(\/|$)/.test(name) ? this.require(name, file) : this.outside(name);
      body(require, module.exports, module);
    }
    return module;
  }
}

function normal(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

function compile(source: string, file: string): string {
  try {
    // In a `.ts` file, `<T>(x) => x` is a generic and not a tag.
    const jsx = file.endsWith(".ts") ? [] : (["jsx"] as const);
    const transforms = ["typescript", "imports", ...jsx] as const;
    const options = { production: true, disableESTransforms: true };
    return transform(source, { transforms: [...transforms], ...options }).code;
  } catch (error) {
    throw syntaxError(error, file);
  }
}

function parseJson(source: string, file: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    throw syntaxError(error, file);
  }
}

export function addStyle(css: string) {
  const style = Object.assign(document.createElement("style"), { textContent: css });
  if (/@(apply|theme|utility)\b/.test(css)) style.setAttribute("type", "text/tailwindcss");
  document.head.append(style);
}

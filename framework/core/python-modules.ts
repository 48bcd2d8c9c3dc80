// Python looks for a module beside the script first, so a file there can hide one of the standard library.

/** Those that are built in, or loaded before any script, cannot be hidden and are left out. */
const STANDARD = new Set(
  `argparse ast asyncio base64 bdb bisect bz2 cProfile calendar cmd code codeop collections colorsys compileall
  concurrent configparser contextlib contextvars copy copyreg csv ctypes curses dataclasses datetime dbm decimal
  difflib dis doctest email ensurepip enum filecmp fileinput fnmatch fractions ftplib functools getopt getpass
  gettext glob graphlib gzip hashlib heapq hmac html http imaplib importlib inspect ipaddress json keyword
  linecache locale logging lzma mailbox mimetypes mmap modulefinder multiprocessing netrc numbers opcode operator
  optparse pathlib pdb pickle pickletools pkgutil platform plistlib poplib pprint profile pstats pty py_compile
  pyclbr pydoc queue quopri random re readline reprlib resource rlcompleter sched secrets selectors shelve shlex
  shutil signal smtplib socket socketserver sqlite3 ssl statistics string stringprep struct subprocess symtable
  sysconfig tabnanny tarfile tempfile termios textwrap threading timeit tkinter token tokenize tomllib trace
  traceback tracemalloc tty turtle types typing unittest urllib uuid venv warnings wave weakref webbrowser wsgiref
  xml xmlrpc zipapp zipfile zoneinfo`.split(/\s+/),
);

/** The standard module whose name a skill's file has, such as `json` for `scripts/json.py`. */
export function moduleHiddenBy(file: string): string | undefined {
  const name = /^scripts\/(\w+)\.py$/.exec(file)?.[1];
  return name && STANDARD.has(name) ? name : undefined;
}

/** Worded to follow the file's name. */
export function explainHiding(name: string): string {
  return `hides Python's own module "${name}" from itself and the scripts beside it. Rename it, unless that is meant.`;
}

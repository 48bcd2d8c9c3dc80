declare namespace Seamwork {
  interface BrowserWindow {
    id: number;
    /** On another origin, the last address that is known. */
    url: string;
    title: string;
    isLoading: boolean;
    isReadable: boolean;
  }

  interface BrowserWait {
    /** 10,000 unless given. */
    timeoutMs?: number;
  }

  interface Space {
    browser: {
      open(url?: string | URL, options?: BrowserWait): Promise<BrowserWindow>;
      close(id: number): Promise<void>;
      list(): Promise<BrowserWindow[]>;
      raise(id: number): Promise<void>;
      navigate(id: number, url: string | URL, options?: BrowserWait): Promise<BrowserWindow>;
      back(id: number, options?: BrowserWait): Promise<BrowserWindow>;
      forward(id: number, options?: BrowserWait): Promise<BrowserWindow>;
      reload(id: number, options?: BrowserWait): Promise<BrowserWindow>;

      /** The page as text, with refs such as `[button 12] Save`. */
      read(id: number, options?: { selector?: string; offset?: number }): Promise<string>;
      /** The markup of a ref, or of a selector's matches. */
      dom(id: number, target?: number | string, options?: { offset?: number }): Promise<string>;
      /** As `read`, once the page's text includes `text`. */
      waitFor(id: number, text: string, options?: BrowserWait): Promise<string>;

      click(id: number, ref: number): Promise<BrowserWindow>;
      type(id: number, ref: number, text: string, options?: { append?: boolean }): Promise<BrowserWindow>;
      select(id: number, ref: number, choices: string | string[]): Promise<BrowserWindow>;
      submit(id: number, ref: number): Promise<BrowserWindow>;
      scroll(
        id: number,
        ref: number | null,
        options?: { to?: "top" | "bottom"; by?: number },
      ): Promise<BrowserWindow & { scrollTop: number; maxScrollTop: number }>;
    };
  }
}

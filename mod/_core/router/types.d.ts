declare namespace Seamwork {
  type RouteParams = Record<string, string | number | boolean | null | undefined>;

  interface Space {
    router: {
      readonly current: { path: string; params: Record<string, string> };
      /** The address of the component that the route names. */
      readonly view: string;
      createHref(path: string, options?: { params?: RouteParams }): string;
      goTo(path: string, options?: { params?: RouteParams; replace?: boolean }): void;
      replaceTo(path: string, options?: { params?: RouteParams }): void;
      back(fallback?: string): void;
      getParam(name: string, fallback?: string): string;
    };
  }
}

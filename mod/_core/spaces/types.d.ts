declare namespace Seamwork {
  interface SpaceSettings {
    title: string;
    icon: string;
    icon_color: string;
    agent_instructions: string;
  }

  /** `error` says why its `space.yaml` cannot be read. */
  type SpaceSummary = SpaceSettings & { id: string; error?: string };

  /** It may return a cleanup, or a promise of one. */
  type WidgetRenderer = (
    parent: HTMLElement,
    space: Space,
    context: { id: string; spaceId: string; signal: AbortSignal },
  ) => unknown;

  interface WidgetFields {
    id: string;
    name?: string;
    cols?: number;
    rows?: number;
    renderer?: string | WidgetRenderer;
  }

  interface WidgetSummary {
    id: string;
    name: string;
    position: string;
    size: string;
    error?: string;
  }

  interface WidgetOutcome {
    id: string;
    status: "rendered" | "failed" | "running" | "saved";
    error?: string;
    cleanupError?: string;
  }

  type WidgetEdit = { from: number; to?: number; content?: string } | { find: string; replace: string };

  interface Space {
    spaces: {
      listSpaces(): Promise<SpaceSummary[]>;
      createSpace(request?: Partial<SpaceSettings> & { id?: string; open?: boolean }): Promise<SpaceSummary>;
      openSpace(id: string): Promise<SpaceSummary>;
      updateSpace(
        id: string,
        changes: Partial<SpaceSettings>,
        options?: { was?: Partial<SpaceSettings> },
      ): Promise<SpaceSummary>;
      removeSpace(id: string): Promise<{ id: string }>;
      listWidgets(spaceId?: string): Promise<WidgetSummary[]>;
      upsertWidget(widget: WidgetFields & { spaceId?: string }): Promise<WidgetOutcome>;
      removeWidget(widget: { id: string; spaceId?: string }): Promise<{ id: string }>;
    };

    /** The open space. Without one, the methods reject. */
    current: {
      readonly id: string | undefined;
      renderWidget(widget: WidgetFields): Promise<WidgetOutcome>;
      readWidget(id: string): Promise<string>;
      patchWidget(id: string, patch: { edits: WidgetEdit[] }): Promise<WidgetOutcome>;
      removeWidget(id: string): Promise<{ id: string }>;
      listWidgets(): Promise<WidgetSummary[]>;
      arrangeWidgets(moves: { id: string; position?: string; size?: string }[]): Promise<WidgetSummary[]>;
    };
  }
}

import { expect, type Locator, type Page } from "@playwright/test";
import type { Thing } from "./api";
import type { TestFile } from "./files";

/** The tabs of a request that wait under "More" until they hold something. */
const FOLDED_TABS = ["Captures", "Scripts", "Variables", "Settings"];

/** The client, as a person finds their way around it: by roles and names. */
export class App {
  constructor(readonly page: Page) {}

  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  field = (name: string) => this.page.getByRole("textbox", { name, exact: true });
  region = (name: string) => this.page.getByRole("region", { name, exact: true });
  treeItem = (name: string) => this.page.getByRole("treeitem", { name, exact: true });
  heading = () => this.page.getByRole("heading", { level: 1 });
  dialog = () => this.page.locator(".dialog");
  outcome = () => this.page.getByRole("status", { name: "Outcome" });
  /** Stands in the outcome's place while a send is under way. */
  progress = () => this.page.getByRole("status", { name: "Progress" });
  messageList = () => this.page.getByRole("listbox", { name: "Messages" });
  /** The rows of a stream's messages that are on the page. */
  messages = () => this.messageList().getByRole("option");
  card = (name: string) => this.page.getByRole("dialog", { name: `About ${name}` });
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());
  conflict = (place: string) => this.page.getByRole("group", { name: `Conflict: ${place}`, exact: true });
  /** The line under the URL, which says what Send would do. */
  outlook = () => this.page.locator(".outlook");
  environment = () => this.page.getByRole("button", { name: /^Environment:/ });
  sendOptions = () => this.page.getByRole("button", { name: /^Send options/ });
  /** A painted placeholder in a field. */
  name = (name: string) => this.page.locator(`.cm-content [data-name="${name}"]`);

  /** Gives the browser another user's session. */
  async signIn(login: { email: string; password: string } | { token: string }) {
    await expect(await this.page.request.post("/api/v1/sessions", { data: login })).toBeOK();
  }

  async open(thing: Thing, tab = "") {
    const collection = thing.kind === "library" ? "libraries" : `${thing.kind}s`;
    const path = `/${collection}/${thing.id}`;
    await this.page.goto(tab ? `${path}/${tab}` : path);

    await expect(this.heading()).toHaveText(thing.name);
    if (thing.kind === "request") await expect(this.outlook()).toHaveAttribute("aria-busy", "false");
  }

  /** `within` is a region, for a title that both sides of a request's page have. */
  async tab(title: string, within?: "Request" | "Result") {
    const tab = (within ? this.region(within) : this.page).getByRole("tab", { name: new RegExp(`^${title}`) });
    if (FOLDED_TABS.includes(title) && within !== "Result") {
      const more = this.button("More parts of the request");
      await expect(tab.or(more).first()).toBeVisible();
      if ((await tab.count()) === 0) {
        await more.click();
        await this.choose(title);
      }
    }
    await tab.click();
  }

  /** Opens one of the sections of a workspace's, a project's or a folder's tab. */
  async section(tab: string, title: string) {
    await this.tab(tab);
    const sections = this.page.getByRole("navigation", { name: tab });
    await sections.getByRole("link", { name: new RegExp(`^${title}`) }).click();
  }

  /** Opens a section that is not listed until its feature is used. */
  async feature(title: string) {
    await this.tab("Settings");
    await this.region("More features")
      .getByRole("link", { name: new RegExp(`^${title}`) })
      .click();
  }

  /** In an Overview, or in a request's Docs. */
  async describe(text: string) {
    await this.button("Edit description").or(this.button("Add a description")).click();
    await this.fill("Description", text);
  }

  /** Replaces what a field holds, whether it is an input or an editor. */
  async fill(name: string, text: string) {
    await this.field(name).focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async choose(item: string) {
    await this.page.getByRole("menuitem", { name: item, exact: true }).click();
    // A key, a paste or a drop that comes before a dialog's code is lost.
    await expect(this.page.getByRole("dialog", { name: "Loading", exact: true })).toBeHidden();
  }

  /** A text is the path of a folder. */
  async chooseFile(button: string, file: TestFile | TestFile[] | string) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles(file);
  }

  /** Drags a file over `target`, and gives the function that lets it go. */
  async dragOver(target: Locator, { name, buffer }: TestFile) {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, text }) => {
        const carried = new DataTransfer();
        carried.items.add(new File([text], name));
        return carried;
      },
      { name, text: buffer.toString() },
    );
    await target.dispatchEvent("dragover", { dataTransfer });
    return () => target.dispatchEvent("drop", { dataTransfer });
  }

  /** Drops a folder from the disk. Only the browser itself can make such a drop. */
  async dropFolder(path: string) {
    const browser = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  /** Pastes over what a field holds, through the clipboard. */
  async paste(name: string, text: string) {
    await this.field(name).focus();
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** Presses a button of the open dialog. */
  async press(button: string) {
    await this.dialog().getByRole("button", { name: button, exact: true }).click();
  }

  async treeAction(name: string, action: string) {
    await this.treeItem(name).click({ button: "right" });
    await this.choose(action);
  }

  /** Fills in the open dialog's fields, presses one of its buttons and waits for it to close. */
  async submit(button: string, fields: Record<string, string> = {}) {
    for (const [name, text] of Object.entries(fields)) {
      await this.dialog().getByRole("textbox", { name, exact: true }).fill(text);
    }
    await this.press(button);
    await expect(this.dialog()).toBeHidden();
  }

  async send(outcome = "200 OK") {
    const answered = this.page.waitForResponse(/\/execute$/, { timeout: 60_000 });
    await this.button("Send").click();
    await answered;
    await expect(this.outcome()).toContainText(outcome);
  }

  async save() {
    await expect(this.page.getByText("Unsaved", { exact: true })).toBeVisible();
    await this.page.keyboard.press("ControlOrMeta+s");
    await expect(this.page.getByText("Unsaved", { exact: true })).toBeHidden();
  }

  /** Opens the environment control, and chooses an environment or an action in it. */
  private async chooseInEnvironments(item: (menu: Locator) => Locator) {
    await this.environment().click();
    await item(this.page.getByRole("menu")).click();
    await expect(this.page.getByRole("menu")).toBeHidden();
    await expect(this.environment()).toBeFocused();
  }

  /** Switches the whole project, for this user. */
  async pickEnvironment(name: string) {
    await this.chooseInEnvironments((menu) => menu.getByRole("menuitemradio", { name }));
  }

  /** Makes it the open request's own. */
  async pickEnvironmentForRequest(name: string) {
    await this.pickEnvironment(name);
    await this.chooseInEnvironments((menu) => menu.getByRole("menuitem", { name: "Use for this request only" }));
    await expect(this.environment()).not.toHaveAccessibleName(/switched/);
  }

  async endSwitch() {
    await this.chooseInEnvironments((menu) => menu.getByRole("menuitem", { name: "request's own" }));
  }

  async chooseTagsAndRelease() {
    await this.sendOptions().click();
    await this.choose("Tags and release");
  }

  async sendFrom(place: "Server" | "My machine") {
    await this.sendOptions().click();
    await this.page.getByRole("menuitemradio", { name: place }).click();
    await expect(this.sendOptions()).toHaveText(place === "Server" ? "Options" : /From my machine/);
  }

  /** All that the page has put in the browser's storage. */
  async storage() {
    const lasting = await this.page.context().storageState({ indexedDB: true });
    const ofThisTab = await this.page.evaluate(() => [{ ...sessionStorage }, history.state, location.href]);
    return JSON.stringify([lasting, ofThisTab]);
  }
}

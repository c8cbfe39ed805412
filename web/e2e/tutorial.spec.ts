// Does what docs/tutorial.md says. Under `npm run screenshot` it also makes the manual's pictures.

import { App } from "./support/app";
import { expect, test } from "./support/test";
import { followTutorial } from "./support/tutorial";

/** For the pictures of pages that hold little. */
const SHORT_WINDOW = { width: 1400, height: 470 };

test.use({ serve: { flags: ["--demo"] } });

test("the tutorial can be followed as it is written", async ({ page, browser, server }) => {
  test.slow();
  const app = new App(page);

  await followTutorial({
    async "1. Start, and send a request"({ label, code, picture }) {
      await page.goto(server.signInLink);
      await expect(app.heading()).toHaveText(label("Echo a secret"));

      await app.tab(label("Preview"));
      await expect(app.region("What will be sent")).toBeVisible();
      await expect(app.name("pageSize")).toHaveAttribute("data-state", "resolved");
      await page.getByText(code("{{pageSize}}")).hover();
      await expect(app.card("pageSize")).toContainText(/Staging.*Wins.*Shadowed/);
      await picture(page, "preview.png");

      await app.button(label("Send")).click();
      await expect(app.field("Response body")).toContainText(`"x-signature": "${code("********")}"`);
    },

    async "2. Make a request of your own"({ label, code }) {
      await app.treeAction(label("Demo"), label("New project"));
      await app.submit(label("Create"), { Name: code("Billing") });
      await app.button(label("New request")).click();
      await app.submit(label("Create"), { Name: code("Get a bill") });
      await expect(app.heading()).toHaveText("Get a bill");

      await app.fill("URL", code("{{baseUrl}}/bills/42"));
      await expect(app.name("baseUrl")).toHaveAttribute("data-state", "resolved");
      await app.tab(label("Auth"));
      await page.getByLabel("Auth type").selectOption(label("Bearer token"));
      await app.fill("Token", code("{{billingKey}}"));
      await expect(app.name("billingKey")).toHaveAttribute("data-state", "unresolved");
    },

    async "3. Give it a secret"({ label, code, picture }) {
      await app
        .region("Result")
        .getByRole("button", { name: label("Define"), exact: true })
        .click();
      await app.dialog().getByLabel(label("Scope")).selectOption(label("Project: Billing"));
      await expect(page.getByRole("checkbox", { name: label("Secret") })).toBeChecked();
      await app.field(label("Value")).fill(code("fake-billing-key-4be1"));
      await app.field(label("Hosts")).fill(code("http://demo.hushpost.test"));
      await page.keyboard.press("Enter");
      await expect(page.getByRole("checkbox", { name: "Anywhere in the request" })).toBeVisible();
      await picture(app.dialog(), "secret.png");

      await app.submit(label("Define"));
      await expect(app.outlook()).toContainText("Ready");
      await app.button(label("Send")).click();
      await expect(app.field("Response body")).toContainText(code("Bearer ********"));
    },

    async "4. Add a test"({ label, code, picture }) {
      await app.button(label("200 OK")).click();
      await app.choose(label("Add test"));
      await app.field("Response body").getByText(code('"/bills/42"')).click();
      await app.button(label("Add test")).click();
      await expect(app.field("Assertion 2 expression")).toHaveText("$.path");

      await app.button(label("Save")).click();
      await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();
      await app.button(label("Send")).click();
      await expect(app.region("Result")).toContainText(label("2 tests passed"));
      await picture(page, "test.png");
    },

    async "5. Let a colleague use the secret"({ label, code, picture }) {
      await app.treeItem(label("Demo")).click();
      await app.tab(label("Team"));
      await app.button(label("Add a member")).click();
      await app.fill("Name", code("Colleague"));
      await app.fill("Email", code("colleague@example.test"));
      await app.dialog().getByLabel(label("Role")).selectOption(label("Editor"));
      await app.press(label("Add"));
      const invitation = await app.field(label("Invitation link")).inputValue();
      await app.submit(label("Done"));

      const privateWindow = await browser.newPage();
      const colleague = new App(privateWindow);
      await privateWindow.goto(invitation);
      await privateWindow.getByLabel("New password").fill("fake-colleague-password");
      await colleague.button(label("Continue")).click();

      await colleague.treeItem(label("Billing")).click();
      await colleague.treeItem(label("Get a bill")).click();
      await expect(colleague.outlook()).toContainText("Ready");
      await colleague.button(label("Send")).click();
      await expect(colleague.region("Result")).toContainText("2 tests passed");
      await expect(colleague.field("Response body")).toContainText("Bearer ********");

      await colleague.treeItem(label("Billing")).click();
      await expect(colleague.heading()).toHaveText("Billing");
      await colleague.tab(label("Variables"));
      await expect(privateWindow.getByRole("table", { name: "Variables" })).toContainText("********");
      await expect(colleague.button("Reveal billingKey")).toBeHidden();

      // The reader's server is on port 7700, and this one is not.
      const otherHost = code("http://127.0.0.1:7700/healthz").replace("http://127.0.0.1:7700", server.url);
      await colleague.treeItem(label("Get a bill")).click();
      await colleague.fill("URL", otherHost);
      await expect(colleague.outlook()).toContainText("1 problem");
      await colleague.button(label("Send")).click();
      await expect(colleague.outcome()).toContainText("Blocked");
      await expect(colleague.region("Result")).toContainText("goes only to http://demo.hushpost.test");
      await privateWindow.setViewportSize(SHORT_WINDOW);
      await picture(privateWindow, "blocked.png");
      await privateWindow.close();
    },

    async "6. Run the project"({ label, picture }) {
      await app.treeAction(label("Billing"), label("Run"));
      await app.submit(label("Run"));
      await expect(app.outcome()).toHaveText("Passed");
      await expect(page.getByRole("list", { name: "Results" })).toContainText("Get a bill");
      await page.setViewportSize(SHORT_WINDOW);
      await picture(page, "run.png");

      await app.treeItem(label("Billing")).click();
      await expect(app.heading()).toHaveText("Billing");
      await app.tab(label("History"));
      await expect(page.getByRole("list", { name: "History" })).toContainText(/Blocked.*Colleague/);
    },
  });
});
